"""Stopping a student's loop that never ends, without threads or signals, which a web page lacks."""

import dis
import math
import os
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

STANDARD_LIBRARY = (os.path.dirname(os.__file__), "<frozen")
TOOLKIT = os.path.dirname(os.path.dirname(__file__)) + os.sep
GRACE = 100  # lines that run before the clock starts, so that a slow import is not counted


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
    """Raise Endless if the student's lines keep running for this much processor time."""
    lines, start, elapsed = 0, 0.0, 0.0
    top = (math.inf, 0)

    def on_call(frame: FrameType, event: str, argument: Any) -> Any:
        if not is_students(frame.f_code.co_filename):
            return None
        frame.f_trace_opcodes = _spins(frame.f_code)
        return on_line

    def on_line(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal lines, start, elapsed, top
        lines += 1
        if lines == GRACE:
            start = time.process_time()
        elif lines % GRACE == 0:
            elapsed = time.process_time() - start
        if elapsed > seconds / 2 and event in ("line", "opcode"):
            # Stop at the top of the outermost loop that is still turning. That is the line to
            # show, and a bare "except:" inside the loop cannot swallow what is raised there.
            place = (len(list(traceback.walk_stack(frame))), frame.f_lineno)
            if elapsed > seconds and (place <= top or elapsed > 1.5 * seconds):
                raise Endless
            top = min(top, place)
        return on_line

    debugger = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(debugger)
