"""What is printed in the box, which every game uses: one file beside the saved games."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

from setup_solver.api import InputError, Problem
from setup_solver.api.workbench.forms.box import Change, with_changes
from setup_solver.api.workbench.storage import write_atomically
from setup_solver.web.saved.games import set_aside


class Box:
    def __init__(self, folder: Path) -> None:
        self.path, self._lock = folder / "box.toml", Lock()

    def read(self) -> bytes:
        try:
            return self.path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return b""
        except OSError as error:
            raise InputError(Problem(f"The file cannot be read: {error.strerror}.", str(self.path))) from None

    def change(self, changes: Iterable[Change]) -> None:
        with self._writing():
            write_atomically(self.path, with_changes(self.read(), str(self.path), changes))

    def replace(self, data: bytes) -> Path | None:
        """Returns where the earlier file now is, if there was one."""
        with self._writing():
            aside = set_aside(self.path, "replaced") if self.read() else None
            write_atomically(self.path, data)
            return aside

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with self._lock:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                yield
        except OSError as error:
            raise InputError(Problem(f"It cannot be kept: {error.strerror}.", str(self.path))) from None
