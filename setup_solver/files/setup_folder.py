"""A folder of numbered setups, which a new batch takes over without harm to anyone's own work.

A sheet's time of last change carries a checksum in its fraction of a second. Saving the sheet again loses
that, so an untouched sheet can be told from one that a player has edited, in any format.
"""

from __future__ import annotations

import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from setup_solver.files.atomic import write_atomically
from setup_solver.game.errors import InputError, Problem

SUFFIXES = {"text": ".txt", "csv": ".csv", "json": ".json", "xlsx": ".xlsx"}
_NUMBERED = re.compile(r"setup-\d+\.(txt|csv|json|xlsx)", re.IGNORECASE)
_SECOND, _MICROSECOND = 10**9, 10**3
_MOST_NAMED = 3


def _stamp(name: str, content: bytes) -> int:
    return (1 + zlib.crc32(name.encode() + content) % 999_999) * _MICROSECOND


def _is_untouched(path: Path) -> bool:
    is_plain = path.is_file() and not path.is_symlink()
    return is_plain and path.stat().st_mtime_ns % _SECOND == _stamp(path.name, path.read_bytes())


class SetupFolder:
    def __init__(self, folder: Path, format: str, count: int) -> None:
        """Refuses a folder with numbered setups that are not just as an earlier batch left them."""
        self._folder, self._suffix, self._digits = folder, SUFFIXES[format], len(str(count))
        with self._explained("read"):
            paths = sorted(folder.iterdir()) if folder.is_dir() else []
            self._earlier = [path for path in paths if _NUMBERED.fullmatch(path.name)]
            foreign = [path.name for path in self._earlier if not _is_untouched(path)]
        if foreign:
            names = ", ".join(foreign[:_MOST_NAMED]) + ", ..." * (len(foreign) > _MOST_NAMED)
            message = (
                f"The folder has setups that may be your own work ({names}). "
                "Move or rename them, or choose another folder."
            )
            raise InputError(Problem(message, str(folder)))

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            message = f"The folder cannot be {verb}: {error.strerror}."
            raise InputError(Problem(message, str(self._folder))) from None

    def write(self, number: int, content: bytes) -> None:
        """The earlier batch goes only when the first new setup is at hand."""
        with self._explained("made"):
            self._folder.mkdir(parents=True, exist_ok=True)
        with self._explained("cleared of its earlier setups"):
            while self._earlier:
                self._earlier.pop().unlink(missing_ok=True)
        path = self._folder / f"setup-{number:0{self._digits}}{self._suffix}"
        write_atomically(path, content)
        # Where times cannot be set, the next batch will take the sheet for a player's own.
        with suppress(OSError):
            changed = path.stat().st_mtime_ns // _SECOND * _SECOND + _stamp(path.name, content)
            os.utime(path, ns=(changed, changed))
