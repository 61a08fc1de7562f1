"""A renderer in a process of its own.

A small file can make a renderer crash, run for hours or fill the memory, and only another process can be stopped.
"""

import sys
from collections.abc import Callable, Sequence

from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.limits import DRAWING_MEMORY, DRAWING_TIME

_WITHIN_LIMITS = """
import sys
memory, seconds, *arguments = sys.argv[1:]
try:
    import resource
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (int(seconds), int(seconds)))
    resource.setrlimit(resource.RLIMIT_AS, (int(memory), int(memory)))
except (ImportError, ValueError, OSError):
    pass
"""


def run_apart(program: str, arguments: Sequence[str], data: bytes, failure: Callable[[str], Fault]) -> bytes | None:
    """What a Python program writes, given its `arguments` and the data to read. None if no process can be started."""
    import subprocess

    # The CPU limit only ends a process that has outlived us.
    limits = [str(DRAWING_MEMORY.most), str(DRAWING_TIME.most + 5)]
    command = [sys.executable, "-P", "-c", _WITHIN_LIMITS + program, *limits, *arguments]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=DRAWING_TIME.most)
    except subprocess.TimeoutExpired:
        raise DRAWING_TIME.fault() from None
    except (OSError, RuntimeError):
        return None
    if b"memory allocation" in done.stderr or b"MemoryError" in done.stderr:
        raise DRAWING_MEMORY.fault()
    if done.returncode:
        raise failure(done.stderr.decode(errors="replace"))
    return done.stdout
