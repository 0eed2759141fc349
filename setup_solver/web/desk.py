"""Keeps the work in a file between visits, whatever port the next server has."""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any

from setup_solver.files.atomic import write_atomically
from setup_solver.game.errors import InputError, Problem
from setup_solver.web.fields import Fields
from setup_solver.web.work import Work

_FIRST_VISIT = {"sheet": "scenario: historical-1939\n"}


def _record(fields: Fields) -> dict[str, Any]:
    work = Work.from_fields(fields)
    upload = work.upload.to_json() if work.upload else None
    return {"sheet": work.sheet, "upload": upload, "nation": fields.optional("nation", str) or ""}


class Desk:
    def __init__(self, folder: Path) -> None:
        self._file, self._lock = folder / "workbench.json", Lock()

    def recall(self) -> dict[str, Any]:
        with self._lock:
            try:
                return _record(Fields(json.loads(self._file.read_bytes())))
            except (OSError, ValueError):
                # The next change would overwrite a file that its owner may yet be able to rescue.
                with suppress(OSError):
                    self._file.replace(self._file.with_suffix(".unreadable.json"))
                return _record(Fields(_FIRST_VISIT))

    def keep(self, fields: Fields) -> None:
        content = json.dumps(_record(fields))
        with self._lock:
            try:
                self._file.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                message = f"Your work cannot be kept in this folder ({error.strerror}), so save it yourself."
                raise InputError(Problem(message, str(self._file.parent))) from None
            write_atomically(self._file, content)
