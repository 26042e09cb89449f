"""Councils to look at."""

import shutil
from pathlib import Path

from tests.world import OPPOSE, THREE, answer

EXAMPLE = Path(__file__).parents[2] / "examples/code-review"
BY_HAND = "runtime: file\nchair: clerk\nseats: [ann, bo]\n"


def review(world):
    shutil.copytree(EXAMPLE, world.project, dirs_exist_ok=True)
    world.cli("run", "shop-review")


def debate(world):
    """Security dissents to the end, and operations is won over."""
    world.say("opinion", "security", OPPOSE)
    world.say("opinion", "operations", OPPOSE)
    world.say("revision", "security", OPPOSE)
    won_over = answer(position="support", change_reason="Replicas answer my worry.")
    world.say("revision", "operations", won_over)
    world.drop(THREE)
    world.cli("run", "s")


def by_hand(world, name, front, *opinions, question="What should we do about sessions?"):
    world.drop(BY_HAND + front, question, name)
    for seat, text in zip(("ann", "bo"), opinions, strict=False):
        world.write(f"{seat}.md", text, name)
