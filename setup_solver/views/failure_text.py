"""What to tell a player when the program fails through no fault of the input."""

from __future__ import annotations

import os
import sys
import traceback
from typing import NamedTuple

BAD_INPUT, CRASHED = 2, 70
TRACEBACK_VARIABLE = "SETUP_SOLVER_TRACEBACK"
_RUNTIME = (
    "Windows cannot load a part of the solver. The usual cause is that the Microsoft Visual C++ "
    "Redistributable is missing or old. Install it from https://aka.ms/vs/17/release/vc_redist.x64.exe "
    "and try again."
)
_REINSTALL = "A package that setup-solver needs cannot be loaded. Install setup-solver again."


class Failure(NamedTuple):
    text: str
    exit_status: int


def explained(error: Exception) -> Failure:
    stack = traceback.walk_tb(error.__traceback__)
    frames = [(frame.f_globals.get("__name__", ""), frame.f_code.co_name, line) for frame, line in stack]
    detail = f"{type(error).__name__}: {str(error).strip()[:300]}"
    if os.environ.get(TRACEBACK_VARIABLE):
        detail = "".join(traceback.format_exception(error)).rstrip()
    # OR-Tools loads its DLLs by hand while it is imported, so a missing one is an OSError.
    in_import = any(code == "<module>" and not _is_ours(module) for module, code, _ in frames)
    if isinstance(error, ImportError) or (isinstance(error, OSError) and in_import):
        is_dll = sys.platform == "win32" and not isinstance(error, ModuleNotFoundError)
        return Failure(f"{_RUNTIME if is_dll else _REINSTALL}\n{detail}", BAD_INPUT)
    if isinstance(error, MemoryError):
        return Failure("The computer ran out of memory, so there is no answer.", CRASHED)
    if isinstance(error, OSError):
        return Failure(f"The system refused something that the job needs.\n{detail}", BAD_INPUT)
    where = next((f", in {name} at line {line}" for name, _, line in reversed(frames) if _is_ours(name)), "")
    text = f"setup-solver has failed{where}. The fault is its own, and says nothing about your setup."
    return Failure(f"{text}\n{detail}", CRASHED)


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] == "setup_solver"
