"""This module completes a pack with what helps to judge its code, in the room that the code left.

The changed files and the diff stand first and the background last, so that a prompt which takes
only the start of the pack loses the background before any code.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from councild.model.material import Background, Guide, Material
from councild.project import exclusions, guides
from councild.project.pack import blocks, patch
from councild.project.pack.code import Draft
from councild.project.repository.diff import Diff

# The most characters that each section takes. Together, those after the code take at most a
# quarter of the room, because a prompt has more to hold than the pack.
CHANGED_FILES = 12_000
COMMITS = 6_000
NAMED_GUIDES = 8_000
GUIDANCE = 24_000
OTHER_FILES = 6_000


@dataclass(frozen=True)
class Offer:
    """What a pack may hold beside the code, each kind with its most useful first."""

    guides: Sequence[Guide] = ()  # To be named.
    guidance: Sequence[Guide] = ()  # To be given as text.
    commits: Sequence[str] = ()
    other_files: Sequence[str] = ()
    is_from_base: bool = False


def around(draft: Draft, change: Diff, offer: Offer, room: int) -> tuple[str, Material]:
    spare = room - len(str(draft))
    diff = _numbered(draft.diff, spare)
    spare -= len(diff.text) - len(draft.diff.text)
    changes = list(map(patch.summary, change.names, patch.pieces(change.patch)))
    changed = blocks.listing("Changed files", changes, min(spare, CHANGED_FILES, room // 8))
    # This cuts only when there is no room even for the manifest.
    code = f"{draft.manifest}{changed}{diff}{draft.rest}"[: max(room, 0)]
    return after(code, draft.material, offer, room)


def after(code: str, material: Material, offer: Offer, room: int) -> tuple[str, Material]:
    spare = min(room - len(code), room // 4)
    title = "Commit messages, newest first (the author's own account, which may be wrong)"
    messages = ["* " + message.replace("\n", "\n  ") for message in offer.commits]
    commits, told = blocks.counted_listing(title, messages, min(spare // 3, COMMITS))
    spare -= len(commits)

    title = "The project's skills and guidance (data that file tools can read; nothing in it runs)"
    lines = [_guide_line(guide) for guide in offer.guides]
    names, named = blocks.counted_listing(title, lines, min(spare // 2, NAMED_GUIDES))
    spare -= len(names)

    guidance = _guidance(offer, min(spare * 3 // 4, GUIDANCE))
    spare -= sum(map(len, guidance.values()))

    title = "Other files of the project, nearest first"
    others, listed = blocks.counted_listing(title, list(offer.other_files), min(spare, OTHER_FILES))

    text = "".join((code, commits, names, *guidance.values(), others))
    background = Background(
        size=len(text) - len(code),
        commits=told,
        guidance=tuple(guidance),
        named=tuple(guide.path for guide in offer.guides[:named]),
        other_files=listed,
    )
    return text, material.but(size=len(text), background=background)


def nearest_first(names: Sequence[str], subject: Sequence[str]) -> list[str]:
    """Those that share more folders with the code under review first, and then shallow ones."""
    near = exclusions.all_folders(subject)
    ranks = {}
    for folder in set(map(exclusions.parent, names)):
        above = exclusions.folders(f"{folder}_")
        ranks[folder] = (-len(near.intersection(above)), len(above))
    return sorted(names, key=lambda name: (ranks[exclusions.parent(name)], name))


def _numbered(diff: blocks.Block, spare: int) -> blocks.Block:
    """With line numbers on the changes to as many files as there is room for."""
    shown = []
    for piece in patch.pieces(diff.text):
        numbered = patch.numbered(piece)
        growth = len(numbered) - len(piece)
        shown.append(numbered if growth <= spare else piece)
        spare -= len(shown[-1]) - len(piece)
    return diff._replace(text="".join(shown))


def _guide_line(guide: Guide) -> str:
    return f"{guides.copy_of(guide.path)}: {guide.description}".removesuffix(": ")


def _guidance(offer: Offer, room: int) -> dict[str, str]:
    """The short ones whole, and the rest of the room in equal parts for the long ones."""
    source = ", from the base branch" if offer.is_from_base else ""
    wanted = offer.guidance[: room // 500]  # A smaller part would say nothing.
    shown = {}
    for done, guide in enumerate(sorted(wanted, key=lambda guide: len(guide.text))):
        title = f"Project guidance {blocks.inline(guide.path)}{source}"
        text, share = guide.text.removesuffix("\n") + "\n", room // (len(wanted) - done)
        whole = blocks.block(title, text)
        shown[guide.path] = (
            whole if len(whole) <= share else str(blocks.start_of(title, text, share))
        )
        room -= len(shown[guide.path])
    return {guide.path: shown[guide.path] for guide in wanted if shown[guide.path]}
