"""Windows refuses a file that another program has open."""

from __future__ import annotations

import errno
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

Result = TypeVar("Result")
# A virus scanner or a backup program soon lets go. Excel does not.
_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8)
_ADVICE = "another program, such as Excel, may have it open. Close it there, and try again"


def patiently(action: Callable[[], Result]) -> Result:
    """Try for a moment to open or replace a file, and then say what to do."""
    if sys.platform == "win32":
        for pause in _PAUSES:
            with suppress(PermissionError):
                return action()
            time.sleep(pause)
        with suppress(PermissionError):
            return action()
        raise PermissionError(errno.EACCES, _ADVICE)
    return action()
