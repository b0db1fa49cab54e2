"""The activity: what each event does to a student's project."""

import json
from base64 import b64decode, b64encode
from io import StringIO
from pathlib import PurePath
from typing import Any

import numpy as np

from ..activities.player import Event, play
from ..data.limits import check_bytes
from ..run import Run
from ..run.clustered_file import write_clustered
from ..words import count
from .analysis import OUR_FILES, File
from .project import FILE, NAME, STEPS, Project
from .report import report
from .script import script
from .steps import page, status
from .work import Work


class Explorer:
    """A host shows ``view()``, passes each event to ``handle``, and shows what that returns.

    Both are JSON. A view has the ``page`` as a tree of elements, and the ``work`` to save. While it
    is ``busy``, the host sends the event "more".
    """

    kind = "explore"

    def __init__(self, source: File | None = None, in_a_page: bool = False) -> None:
        self.source, self.project = source, Project(in_a_page)
        self._upload = bytearray()
        self.restore({})

    @property
    def work(self) -> Work:
        return self.project.work

    @property
    def table(self) -> Any:
        """The table, as ``read_table`` gives it. None until a file has been read."""
        return self.project.columns and self.project.columns.table.for_user()

    @property
    def run(self) -> Run | None:
        """The run for the present choices, with its names. None until there can be one."""
        while job := self.project.next_job(NAME):
            self.project.do(job)
        return self.project.run if self.project.result else None

    def restore(self, saved: dict[str, Any], file: File | None = None) -> None:
        """Carry on from saved work. That has no rows, so it waits for its file if need be."""
        project, source = self.project, self.source
        at_hand = [file, project.file, source]
        work = project.work = Work.restored(saved)
        work.step = work.step if work.step in STEPS else FILE
        if (stem := PurePath(work.file).stem) in OUR_FILES:
            at_hand.append(File.of(stem))
        file = next((one for one in at_hand if one and one.digest == work.contents), None)
        if source and source.digest != work.source:
            file, work.source = source, source.digest
        if file is None:
            project.file = None
        elif file != project.file or file.digest != work.contents:
            project.choose(file)
        project.follow_choices()

    def view(self, refusal: str = "") -> str:
        project = self.project
        job = project.next_job(self.work.step)
        shown = {"page": page(project, job, refusal), "status": refusal or status(project, job)}
        return json.dumps(shown | {"busy": bool(job), "work": self.work.saved()})

    def handle(self, event: Event) -> str:
        project, work = self.project, self.work
        match event["type"]:
            case "work":
                self.restore(event["work"])
            case "go" if event["step"] in STEPS:
                work.step = event["step"]
            case "more" if job := project.next_job(work.step):
                project.do(job)
            case "write":
                work.parts[event["part"]] = event["text"]
                work.written_for[event["part"]] = event["subject"]
            case "file":
                return self._receive(event)
            case "ours" if event["name"] in OUR_FILES:
                project.choose(File.of(event["name"]))
            case "set" | "tick" | "read" | "follow" if project.file:
                self._change(event)
                if event.get("name") != "names":  # which change no cluster
                    project.forget_run()
                project.follow_choices()
            case "player" if project.result:
                player = project.result.player
                update = player.handle(event["event"]) if "event" in event else player.view()
                return f'{{"player": {update}}}'
            case "download" if project.result:
                return json.dumps({"download": self.download(event["what"])})
        return self.view()

    def _receive(self, event: Event) -> str:
        """A file comes in pieces, since a notebook's server drops a long message."""
        try:
            check_bytes(event["size"])
        except ValueError as refusal:
            return self.view(str(refusal))
        self._upload[event["at"] :] = b64decode(event["piece"])
        if len(self._upload) < event["size"]:
            return json.dumps({"wanted": len(self._upload)})
        file = File(event["name"], bytes(self._upload))
        self._upload.clear()
        self.project.choose(file)
        return self.view()

    def _change(self, event: Event) -> None:
        project, settings = self.project, self.work.settings
        name, value = event.get("name", ""), event.get("value")
        if event["type"] == "read":
            settings.reading[name] = str(value)
            if name in ("sheet", "header", "separator"):  # which may give other columns
                settings.features = settings.names = None
        elif event["type"] == "set":
            setattr(settings, name, int(str(value)) if name in ("k", "most_k") else value)
        elif event["type"] == "tick" and project.columns:
            ticked = project.columns.chosen(settings) if name == "features" else settings.logs
            others = [column for column in ticked if column != event["column"]]
            setattr(settings, name, [*others, event["column"]] if value else others)
        elif project.result:
            finding = project.result.diagnosis[event["finding"]]
            if finding.better:
                settings.swaps |= finding.restarts_help
                settings.copy_from(finding.better)

    def download(self, what: str) -> dict[str, Any]:
        """A file's name, and its ``bytes`` in base64 or else the ``page`` to paint into it."""
        project = self.project
        assert project.file and project.columns and project.result
        stem, run, table = PurePath(project.file.name).stem, project.run, project.columns.table
        if what == "report":
            ending = json.loads(play(project.result.run, step=-1).view())
            return {"name": f"{stem}_report.html", "page": report(project), "player": ending}
        if what == "table":
            name, text = f"{stem}_clustered.csv", StringIO(newline="")
            write_clustered(run, table, np.arange(len(table)), text)
            contents = text.getvalue().encode()
        elif what == "script":
            name, contents = f"{stem}_clusters.py", script(table, run).encode()
        else:
            name, contents = project.file.name, project.file.content
        return {"name": name, "bytes": b64encode(contents).decode()}

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy starts afresh."""
        return Explorer, (self.source, self.project.in_a_page)

    def __repr__(self) -> str:
        columns = self.project.columns
        if columns is None:
            return "Seven steps from a file to a report."
        return f"Exploring {self.work.file}, which has {count(len(columns.table), 'row')}."
