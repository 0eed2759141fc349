"""The folder of saved games."""

from __future__ import annotations

import json
import re
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock

from setup_solver.api import InputError, Problem
from setup_solver.api.workbench.storage import write_atomically
from setup_solver.web.fields import Fields, malformed
from setup_solver.web.saved.content import game_from
from setup_solver.web.saved.game_file import GameFile, Json, NewerFormat, Step

_ID = re.compile(r"[0-9a-f]{12}")
# A file that has been cut short or emptied lacks its tables, which is a plain error.
_SIGNS_OF_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def new_id() -> str:
    return secrets.token_hex(6)


def set_aside(path: Path, mark: str) -> Path:
    """Rename a file so that nothing overwrites it, not even the next one to be set aside."""
    aside = path.with_suffix(f".{mark}{path.suffix}")
    if aside.exists():
        aside = path.with_suffix(f".{mark}-{new_id()}{path.suffix}")
    return path.replace(aside)


class SavedGames:
    def __init__(self, folder: Path) -> None:
        self._folder, self.lock = folder / "games", RLock()
        # What a player should be told of the files, the next time that a page asks.
        self.notices: list[str] = []

    def listing(self) -> list[Json]:
        """Every game's summary, the last one opened first."""
        ids = {path.stem for path in self._folder.glob("*") if _ID.fullmatch(path.stem)}
        return sorted(filter(None, map(self.find, ids)), key=lambda each: -each["opened"])

    def find(self, game_id: str) -> Json | None:
        """A game's summary. A damaged file is set aside, and the game restored from its spare copy."""
        path = self._path(game_id)
        with self.lock:
            if not path.exists():
                return None
            try:
                with GameFile.opened(path) as file:
                    summary = file.summary()
                game_from(Fields(summary["content"]))
            except NewerFormat:
                self.notices.append(f"{path} was saved by a newer setup-solver. Upgrade to open it.")
            except (sqlite3.Error, ValueError, TypeError) as error:
                if not isinstance(error, sqlite3.Error) or error.sqlite_errorcode & 0xFF in _SIGNS_OF_DAMAGE:
                    return self._restore(game_id)
                self.notices.append(f"The saved game {path} cannot be opened just now: {error}.")
            else:
                return summary | {"id": game_id}
        return None

    @contextmanager
    def changing(self, game_id: str) -> Iterator[GameFile]:
        with self._writing():
            if not self.find(game_id):
                raise InputError("That game is no longer among the saved games.")
            with GameFile.opened(self._path(game_id)) as file:
                before = _spare_of(file)
                yield file
                after = _spare_of(file)
            if after != before:
                write_atomically(self._path(game_id).with_suffix(".json"), json.dumps(after))

    def create(self, game_id: str, name: str, first: Step) -> None:
        with self._writing():
            self._folder.mkdir(parents=True, exist_ok=True)
            spare = {"name": name, "content": first.content}
            write_atomically(self._path(game_id).with_suffix(".json"), json.dumps(spare))
            GameFile.create(self._path(game_id), name, first)

    def keep(self, game_id: str, name: str, step: Step, revision: int | None) -> int | None:
        """As `GameFile.keep`. A game that has gone meanwhile is saved anew."""
        with self._writing():
            if not self.find(game_id) and not self._path(game_id).exists():
                self.create(game_id, name, step)
                return None
            with self.changing(game_id) as file:
                return file.keep(step, revision)

    def delete(self, game_id: str) -> Path:
        """The file is only renamed. Returns where it now is."""
        with self._writing():
            path = self._path(game_id)
            aside = set_aside(path, "deleted")
            path.with_suffix(".json").unlink(missing_ok=True)
            return aside

    def _path(self, game_id: str) -> Path:
        if not _ID.fullmatch(game_id):
            raise malformed("game")
        return self._folder / f"{game_id}.sqlite"

    def _restore(self, game_id: str) -> Json | None:
        path = self._path(game_id)
        with self._writing():
            aside = set_aside(path, "damaged")
        with suppress(OSError, ValueError):
            spare = Fields(json.loads(path.with_suffix(".json").read_bytes()))
            name, content = spare.required("name", str), spare.required("content", dict)
            game_from(Fields(content))
            self.create(game_id, name, Step(content, "Restored from the spare copy"))
            self.notices.append(
                f"The file of “{name}” was damaged. The game is restored as it last stood, but without "
                f"its history. The damaged file is now {aside}."
            )
            return self.find(game_id)
        self.notices.append(f"A saved game is damaged, and cannot be opened. Its file is now {aside}.")
        return None

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with self.lock:
                yield
        except (OSError, sqlite3.Error) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            message = f"Your work cannot be kept in this folder ({reason}), so save it yourself."
            raise InputError(Problem(message, str(self._folder.parent))) from None


def _spare_of(file: GameFile) -> Json:
    summary = file.summary()
    return {key: summary[key] for key in ("name", "content")}
