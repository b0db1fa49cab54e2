"""The invisible output by which a saved notebook carries a student's work. See docs/marks.md."""

from typing import Any

WORK = "application/vnd.kmeans-teach.work+json"
VERSION = 1


def work_output(**record: Any) -> dict[str, Any]:
    return {WORK: {"version": VERSION, **record}, "text/plain": ""}
