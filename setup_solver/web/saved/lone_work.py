"""Work that is one sheet, one scenario file and a nation: `workbench.json`, and the routes of its time."""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path

from setup_solver.api import InputError
from setup_solver.api.workbench.game import Game
from setup_solver.api.workbench.sheets.taking_in import lone_sheet_of, with_lone_sheet
from setup_solver.web.fields import Fields, File
from setup_solver.web.saved.content import Json, content_of, game_from, lone_sheet_from
from setup_solver.web.saved.game_file import Step
from setup_solver.web.saved.games import SavedGames, new_id, set_aside


def work_of(saved: Json) -> Json:
    """The sheet that is in sight in a saved game."""
    game = game_from(Fields(saved["content"]))
    files = [File(*each) for each in game.files.items()]
    upload = max(files, key=lambda each: each.name == game.chosen, default=None)
    sheet = lone_sheet_of(game, saved["side"])
    return {"sheet": sheet, "upload": upload and upload.to_json(), "nation": saved["nation"]}


def keep_work(games: SavedGames, saved: Json, work: Fields, label: str) -> int | None:
    """Put the work in place of the sheet in sight, as a step in the game's history."""
    game, side = with_lone_sheet(game_from(Fields(saved["content"])), lone_sheet_from(work), saved["side"])
    nation, revision = work.optional("nation", str) or "", work.optional("revision", int)
    aside = games.keep(saved["id"], saved["name"], Step(content_of(game), label), revision)
    if aside is None:
        with games.changing(saved["id"]) as file:
            file.describe(nation=nation, side=side)
    return aside


def unsaved_game(name: str = "My game") -> Json:
    """The summary of a new game, which is saved when it is first kept."""
    blank = {"revision": 0, "undo": None, "redo": None, "nation": "", "side": ""}
    return {"id": new_id(), "name": name, "content": content_of(Game()), **blank}


def migrate(folder: Path, games: SavedGames) -> None:
    """Turn `workbench.json` into a saved game. The file itself is kept under another name."""
    path = folder / "workbench.json"
    if not path.is_file():
        return
    try:
        work = Fields(json.loads(path.read_bytes()))
        lone_sheet_from(work)
        work.optional("nation", str)
    except (OSError, ValueError, RecursionError):
        with suppress(OSError):
            path = set_aside(path, "unreadable")
        games.notices.append(f"Your earlier work is damaged, and cannot be opened. Its file is now {path}.")
        return
    try:
        keep_work(games, unsaved_game("Earlier work"), work, "Taken over from workbench.json")
        set_aside(path, "migrated")
    except (OSError, InputError) as error:
        games.notices.append(f"Your earlier work is still in {path}. {error}")
