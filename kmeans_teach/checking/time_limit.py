"""Stopping a student's loop that never ends, without threads or signals, which a web page lacks."""

import dis
import math
import os
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

STANDARD_LIBRARY = (os.path.dirname(os.__file__), "<frozen")
TOOLKIT = os.path.dirname(os.path.dirname(__file__)) + os.sep
WAITING = 1 / 3  # Time off the processor counts for less, since the computer may just be busy.


class Endless(BaseException):
    """Not an Exception, so that the student's own ``except Exception`` lets it through."""


def is_students(filename: str) -> bool:
    return not (filename.startswith((*STANDARD_LIBRARY, TOOLKIT)) or "-packages" in filename)


@lru_cache(256)
def _spins(code: CodeType) -> bool:
    """Whether an instruction jumps to itself, as in ``while True: pass``, and to no new line."""
    return any("JUMP" in op.opname and op.argval == op.offset for op in dis.get_instructions(code))


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise Endless at one of the student's lines, once they have run for this long."""
    start, work_at_start = math.inf, 0.0
    top = (math.inf, 0)

    def on_call(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal start
        if is_students(frame.f_code.co_filename):
            frame.f_trace_opcodes = _spins(frame.f_code)
            return on_line
        if frame.f_code.co_name == "<module>" and frame.f_globals.get("__spec__"):
            start = math.inf  # a library is being imported, which may be slow
        return None

    def on_line(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal start, work_at_start, top
        if start == math.inf:
            start, work_at_start = time.monotonic(), time.process_time()
        if time.monotonic() - start < seconds / 2 or event not in ("line", "opcode"):
            return on_line
        spent = max(time.process_time() - work_at_start, WAITING * (time.monotonic() - start))
        if spent > seconds / 2:
            # Stop at the top of the outermost loop that is still turning. That is the line to
            # show, and a bare "except:" inside the loop cannot swallow what is raised there.
            place = (len(list(traceback.walk_stack(frame))), frame.f_lineno)
            if spent > seconds and (place <= top or spent > 1.5 * seconds):
                raise Endless
            top = min(top, place)
        return on_line

    debugger = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(debugger)


@contextmanager
def without_sleep(namespace: dict[str, Any]) -> Iterator[None]:
    """Make ``time.sleep`` return at once in this thread, also by any name in ``namespace``.

    Nothing can cut a sleep short on every system, and a right loop may pause to show its steps.
    """
    sleep, thread = time.sleep, threading.get_ident()

    def skip(seconds: float) -> None:
        if threading.get_ident() != thread:
            sleep(seconds)

    places = [(vars(time), "sleep")]
    places += [(namespace, name) for name, value in namespace.items() if value is sleep]
    for names, name in places:
        names[name] = skip
    try:
        yield
    finally:
        for names, name in places:
            names[name] = sleep
