"""This module carries out the actions of a plan, and decides nothing itself.

It writes files and ledger rows. Calls to models go on in `calls`.
"""

import asyncio
import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from councild.documents import opinion
from councild.documents.render import abridging, reports
from councild.documents.text import seal
from councild.engine import earlier, exports, offloading
from councild.engine.calls import Calls
from councild.engine.services import Services
from councild.engine.session import Session
from councild.model import plan
from councild.model.base import Problem, clip
from councild.model.material import CORPUS, Marks, Reviewed
from councild.model.opinion import Opinion
from councild.model.session import (
    CODE,
    CONTEXT,
    DRIVER,
    HANDOFF,
    RECORD,
    Attempt,
    Order,
    Page,
    Seal,
    Snapshot,
)
from councild.platform import disk
from councild.project.corpus import shelf
from councild.project.repository import worktree
from councild.store.files import Files
from councild.store.folder import COUNCIL, Address

OUTPUTS = ".outputs/council"
LONGEST_QUESTION = 20_000  # Characters of it that a councillor file repeats.

_Stored = (
    plan.WriteAnswer
    | plan.WritePage
    | plan.Archive
    | plan.EnterRevision
    | plan.WriteRecord
    | plan.WriteDriver
    | plan.WriteOutputs
    | plan.AddToCorpus
    | plan.Dismiss
    | plan.Convene
)


@dataclass(frozen=True)
class Performer:
    services: Services
    calls: Calls
    session: Session
    snapshot: Snapshot
    large: bool

    async def perform(self, action: plan.Action) -> None:
        match action:
            case plan.Spend():
                self._spend(action)
            case plan.Cancel():
                await self.calls.cancel(action.attempt)
            case plan.CheckQuotes():
                arguments = self.services, self._code, self.snapshot.id, action
                checked = await asyncio.to_thread(exports.check, *arguments)
                self.services.ledger.add_evidence(self.snapshot.id, checked)
            case plan.Export() | plan.IdentifyCode() | plan.HandOff():
                await self._prepare(action)
            case _:
                await offloading.run(
                    self.services,
                    lambda services: replace(self, services=services)._store(action),
                    large=self.large,
                )

    def _store(self, action: _Stored) -> None:
        files = self.session.address.files
        match action:
            case plan.WriteAnswer():
                self._write_answer(action)
            case plan.WritePage():
                self._write(action.seal, reports.page(action.template, action.report))
            case plan.Archive():
                self._archive(action.path)
            case plan.EnterRevision():
                self.services.ledger.record(self.snapshot.id, action.report, action.evidence)
            case plan.WriteRecord():
                files.overwrite(RECORD, abridging.record(action.record, reports.as_json))
            case plan.WriteDriver():
                files.overwrite(DRIVER, reports.as_json(self.snapshot.machine))
            case plan.WriteOutputs():
                self._write_outputs(action)
            case plan.AddToCorpus():
                self._add_to_corpus(action)
            case plan.Dismiss():
                self._dismiss(action)
            case plan.Convene():
                self._convene(action)

    def _convene(self, action: plan.Convene) -> None:
        ledger, data = self.services.ledger, action.request.encode()
        address = Address(self._project, f"{self.snapshot.name}-review")
        if not address.context_file():
            ledger.post(address, Order(kind="approve", digest=hashlib.sha256(data).hexdigest()))
            Files(self._project, COUNCIL).create(f"{address.name}/{CONTEXT}", data)
        ledger.post(self.session.address, Order(kind="convened", note=address.name))

    def _dismiss(self, action: plan.Dismiss) -> None:
        """A file that came with the change under review dismisses nothing."""
        services, address = self.services, self.session.address
        if action.dismissal is None:
            earlier.undismiss(address, action.key)
        elif not earlier.came_with_the_change(
            address.path / action.file, self.snapshot.request.diff
        ):
            earlier.dismiss(services, address, action.dismissal)
        services.ledger.post(address, Order(kind="dismissals", digest=action.key, seat=action.file))

    async def _prepare(self, action: plan.Export | plan.IdentifyCode | plan.HandOff) -> None:
        """These fail for reasons that a person can mend, which the next plan is told."""
        try:
            match action:
                case plan.Export():
                    await self._export(action)
                case plan.HandOff():
                    await self._hand_off(action)
                case plan.IdentifyCode():
                    request = self.snapshot.request
                    before = (
                        earlier.marks(self.services, self._project, request)
                        if action.compare
                        else None
                    )
                    arguments = self._code, action, before
                    self.session.code_now = await asyncio.to_thread(self._identify, *arguments)
        except Problem as problem:
            self.session.obstacle = self.services.redactor.clean(str(problem))

    def _identify(self, folder: Path, action: plan.IdentifyCode, before: Marks | None) -> Reviewed:
        code, marks = exports.identify(self.services, folder, action, before)
        if marks:
            self.session.address.files.overwrite(CODE, marks.model_dump_json().encode() + b"\n")
        return code

    @property
    def _project(self) -> Path:
        return self.session.address.project

    @property
    def _code(self) -> Path:
        return exports.source(self.services, self._project, self.snapshot.request)

    def _spend(self, spend: plan.Spend) -> None:
        services, session = self.services, self.snapshot.id
        attempts = [
            Attempt(
                id=0,
                question=spend.question,
                key=launch.job.key,
                stage=launch.job.stage,
                seat=launch.job.seat.name,
                runtime=launch.runtime,
                kind=services.profiles[launch.runtime].kind,
                model=launch.model,
                usd=launch.usd,
                billed=launch.billed,
                cap=launch.max_usd,
                short=launch.short and services.profiles[launch.runtime].is_capped,
                prompt_tokens=launch.prompt_tokens,
                started=services.clock(),
            )
            for launch in spend.launches
        ]
        numbers = services.ledger.reserve(session, attempts, services.today()[0], spend.unless_past)
        for number, attempt, launch in zip(numbers, attempts, spend.launches, strict=False):
            self.calls.launch(session, replace(attempt, id=number), launch, spend)

    async def _export(self, wanted: plan.Export) -> None:
        self.calls.warm()
        for orphan in exports.orphans(self.services):
            await asyncio.to_thread(disk.remove_tree, orphan)
        target = self.services.home.exports(self.snapshot.id) / wanted.key
        arguments = self.services, self.session.address, self._code, target, wanted
        await asyncio.to_thread(exports.build, *arguments)

    def _history(self, page: Page) -> str:
        last = self.snapshot.last
        return f"history/{(page.seal and page.seal.revision) or (last.revision if last else 0)}"

    def _archive(self, path: str) -> None:
        page, folder = self.snapshot.pages[path], self.session.folder
        if folder.address.files.move(folder.settled[path].name, page.sha256, self._history(page)):
            folder.forget(path)

    def _write(self, provenance: Seal, body: str) -> None:
        """If a person saves there first, theirs stands, and the next look finds it."""
        path, folder = provenance.file, self.session.folder
        data = seal.affix(body, provenance).encode(errors="replace")
        if page := self.snapshot.pages.get(path):
            name = folder.settled[path].name
            folder.address.files.replace(name, data, page.sha256, self._history(page))
        else:
            folder.address.files.create(path, data)

    def _write_answer(self, action: plan.WriteAnswer) -> None:
        found = action.seal
        front = {"seat": action.seat, "runtime": found.runtime, "model": found.model}
        question = clip(self.snapshot.request.question, LONGEST_QUESTION)

        def render(said: Opinion, length: int | None) -> str:
            unread = action.unread
            body = opinion.render(
                said,
                title=action.title,
                unread=[clip(part, length) for part in unread[:100]] if length else unread,
                question=question,
                front={**{k: v for k, v in front.items() if v}, "session": self.snapshot.name},
            )
            return self.services.redactor.clean(body)

        self._write(found, abridging.councillor_file(action.opinion, render))

    def _write_outputs(self, action: plan.WriteOutputs) -> None:
        files, report = Files(self._project), action.report
        name = f"{OUTPUTS}/{reports.output_name(report)}"
        files.create(f"{name}.md", reports.output(report).encode())
        files.create(f"{name}.json", reports.as_json(report))

    def _add_to_corpus(self, action: plan.AddToCorpus) -> None:
        """A page that it supersedes goes to this session's history, since it may hold an edit."""
        path, files = (
            f"{CORPUS}{self.snapshot.name}-{action.name}.md",
            Files(self._project, COUNCIL),
        )
        Files(self._project).create(path, abridging.text(action.text).encode())
        revisions = shelf.revisions(self._project)
        for old in (x for name in action.supersedes for x in revisions.get(name, ()) if x != path):
            name = old.removeprefix(f"{COUNCIL}/")
            with suppress(OSError, Problem):
                sha256 = hashlib.sha256(files.read(name, large=True)).hexdigest()
                files.move(name, sha256, f"{self.snapshot.name}/history")
        self.services.ledger.post(self.session.address, Order(kind="shelved", note=action.name))

    async def _hand_off(self, action: plan.HandOff) -> None:
        snapshot, home = self.snapshot, self.services.home
        branch = worktree.branch_of(snapshot.name, action.plan_sha256)
        target = home.worktree(snapshot.id, action.plan_sha256)
        folder = await asyncio.to_thread(worktree.add, self._project, target, branch, action.commit)
        record = {
            "session": snapshot.name,
            "question": snapshot.request.question,
            "plan": "PLAN.md",
            "plan_sha256": action.plan_sha256,
            "branch": branch,
            "worktree": str(folder),
            "runtime": action.runtime,
        }
        self.session.address.files.overwrite(HANDOFF, json.dumps(record, indent=2).encode())
        self.services.ledger.post(self.session.address, Order(kind="handed-off", note=str(folder)))
