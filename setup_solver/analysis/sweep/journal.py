"""Keeps each finished variant on disk, so that an interrupted sweep can go on."""

from __future__ import annotations

import hashlib
import json
import os
import sys
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path

from setup_solver.analysis.sweep.grid import Grid
from setup_solver.analysis.sweep.processes import Results
from setup_solver.analysis.sweep.snapshot import Snapshot, program_digest
from setup_solver.game.errors import InputError, Problem

_CACHES = {"win32": "AppData/Local", "darwin": "Library/Caches"}


def _cache_folder() -> Path:
    given = os.environ.get("XDG_CACHE_HOME")
    return (Path(given) if given else Path.home() / _CACHES.get(sys.platform, ".cache")) / "setup-solver"


class Journal:
    """A line for each variant. The name stands for all that results depend on, so none is stale."""

    def __init__(self, snapshot: Snapshot, grid: Grid, output: Path | None, asked: object) -> None:
        """`asked` is plain data that stands for what is worked out of each variant."""
        self.snapshot, self.grid = snapshot, grid
        question = json.dumps([program_digest(), astuple(snapshot), grid.axes, grid.links, asked])
        name = f"{hashlib.sha256(question.encode()).hexdigest()[:20]}.journal"
        self._output, self._size, self._empty = output, grid.size, True
        self.path = output.with_name(f"{output.name[:100]}.{name}") if output else _cache_folder() / name

    def _append(self, text: str) -> None:
        try:
            if self._output is None:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("a", encoding="ascii") as file:
                file.write(text)
        except OSError as error:
            reason = "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror
            advice = " Give -o a file in a folder that can be written." * (self._output is None)
            message = f"The file cannot be written: {reason or error}.{advice}"
            raise InputError(Problem(message, str(self._output or self.path))) from None

    def finished(self) -> Results:
        """What earlier runs did. It also shows, before any work, that the journal can be written."""
        # A kill may have cut the last line short: end it, so that it spoils no other.
        self._append("\n")
        with self.path.open("rb") as file:
            for line in file:
                try:
                    index, outcome = json.loads(line)
                except (ValueError, TypeError):
                    continue
                if isinstance(index, int) and 0 <= index < self._size and isinstance(outcome, dict):
                    self._empty = False
                    yield index, outcome

    def recording(self, results: Results) -> Results:
        for index, outcome in results:
            self._append(json.dumps([index, outcome]) + "\n")
            self._empty = False
            yield index, outcome

    def discard_if_empty(self) -> None:
        if self._empty:
            self.discard()

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()
