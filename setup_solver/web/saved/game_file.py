"""One saved game: an SQLite file that holds its versions.

A change adds a version, whose parent is the one that it was made from. Undo and redo only choose another
as the current one, so no version is lost by going back and trying something else.
"""

from __future__ import annotations

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

Json = dict[str, Any]
FORMAT = 1
MOST_VERSIONS, _MOST_CHARACTERS = 1000, 50_000_000
_TABLES = f"""
    PRAGMA user_version = {FORMAT};
    CREATE TABLE game (name TEXT, revision INTEGER, current INTEGER, opened REAL, nation TEXT, side TEXT);
    CREATE TABLE version (
        number INTEGER PRIMARY KEY AUTOINCREMENT, parent INTEGER, label TEXT, made REAL, aside INTEGER,
        size INTEGER, content TEXT
    );
    CREATE INDEX by_parent ON version (parent, aside, size);
    INSERT INTO game VALUES ('', 0, NULL, 0, '', '');
"""
_OLDEST_VERSIONS = """
    SELECT number FROM (
        SELECT number, count(*) OVER later AS age, sum(size) OVER later AS total
        FROM version WINDOW later AS (ORDER BY number DESC)
    ) WHERE age > ? OR total > ?
"""


class NewerFormat(Exception):
    """A later release wrote the file."""


class Step(NamedTuple):
    """A change to keep. One that `joins` the last takes its place, as the letters of a word do."""

    content: Json
    label: str
    joins: bool = False


class GameFile:
    """A saved game, locked against other tabs and other servers until the block that opened it ends."""

    def __init__(self, database: sqlite3.Connection) -> None:
        database.row_factory = sqlite3.Row
        self._run = database.execute
        if self._run("PRAGMA user_version").fetchone()[0] > FORMAT:
            raise NewerFormat

    @classmethod
    @contextmanager
    def opened(cls, path: Path) -> Iterator[GameFile]:
        with closing(sqlite3.connect(path, isolation_level=None)) as database, database:
            database.execute("BEGIN IMMEDIATE")
            yield cls(database)

    @classmethod
    def create(cls, path: Path, name: str, first: Step) -> None:
        """The file appears whole or not at all."""
        draft = path.with_suffix(".new")
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as database, database:
            database.executescript(f"BEGIN; {_TABLES}")
            game = cls(database)
            game.describe(name=name, opened=time.time())
            game.keep(first, None)
        draft.replace(path)

    def summary(self) -> Json:
        """The game as the page holds it: its current version, and where undo and redo lead."""
        game = self._game()
        query = (
            "SELECT made, content, (SELECT number FROM version WHERE number = own.parent) FROM version own"
        )
        found = self._run(f"{query} WHERE number = ?", [game["current"]]).fetchone()
        if found is None:
            raise ValueError("the current version is missing")
        changed, content, undo = found
        later = self._run("SELECT max(number) FROM version WHERE parent = ? AND NOT aside", [game["current"]])
        extras = {
            "changed": changed,
            "content": json.loads(content),
            "undo": undo,
            "redo": later.fetchone()[0],
        }
        return dict(game) | extras

    def history(self) -> list[Json]:
        query = "SELECT number, label, made, aside FROM version ORDER BY number DESC"
        return [dict(row) for row in self._run(query)]

    def describe(self, **columns: str | float) -> None:
        """Change the name, or what is in sight. Neither is a revision."""
        for column, value in columns.items():
            self._run(f"UPDATE game SET {column} = ?", [value])

    def keep(self, step: Step, revision: int | None) -> int | None:
        """Make the step the current version, and return None.

        A step from an outdated revision is put aside in the history instead, and its number is returned.
        """
        game, text = self._game(), json.dumps(step.content)
        current = game["current"]
        if current is not None and self.summary()["content"] == step.content:
            return None
        if revision not in (None, game["revision"]):
            return self._add(current, step.label, text, aside=True)
        if step.joins and current == self._run("SELECT max(number) FROM version").fetchone()[0]:
            query = "UPDATE version SET made = ?, size = ?, content = ? WHERE number = ?"
            self._run(query, [time.time(), len(text), text, current])
        else:
            current = self._add(current, step.label, text, aside=False)
        self.go_to(current)
        return None

    def go_to(self, number: int) -> bool:
        """Make a version the current one, if the history still has it."""
        if not self._run("UPDATE version SET aside = 0 WHERE number = ?", [number]).rowcount:
            return False
        self._run("UPDATE game SET current = ?, revision = revision + 1", [number])
        return True

    def _game(self) -> sqlite3.Row:
        row: sqlite3.Row = self._run("SELECT * FROM game").fetchone()
        return row

    def _add(self, parent: int | None, label: str, text: str, aside: bool) -> int | None:
        values = [parent, label, time.time(), aside, len(text), text]
        number = self._run("INSERT INTO version VALUES (NULL, ?, ?, ?, ?, ?, ?)", values).lastrowid
        self._run(
            f"DELETE FROM version WHERE number IN ({_OLDEST_VERSIONS}) AND number != ?",
            [MOST_VERSIONS, _MOST_CHARACTERS, parent],
        )
        return number
