"""A command for the user to copy, quoted for the shells of the system that we run on."""

from __future__ import annotations

import re
import shlex
import sys
from collections.abc import Sequence

_PLAIN_ON_WINDOWS = re.compile(r"[\w./\\:=+-]+")
# Even within double quotes, cmd.exe or PowerShell acts on these, and no one escape serves both.
_UNQUOTABLE_ON_WINDOWS = re.compile(r'["“”„$`%!]|\\$|^$')


def command_line(words: Sequence[str]) -> str | None:
    """None if it cannot be written so that every word reaches the program as it is."""
    if not all(word.isprintable() for word in words):
        return None
    if sys.platform == "win32":
        if any(map(_UNQUOTABLE_ON_WINDOWS.search, words)):
            return None
        return " ".join(word if _PLAIN_ON_WINDOWS.fullmatch(word) else f'"{word}"' for word in words)
    return shlex.join(words)
