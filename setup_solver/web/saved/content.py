"""A game as JSON: how it travels between the page and the server, and how it is saved."""

from __future__ import annotations

import base64
from typing import Any

from setup_solver.api.workbench.forms.own_file import written
from setup_solver.api.workbench.game import Game, LoneSheet
from setup_solver.web.fields import Fields, decoded, malformed

Json = dict[str, Any]


def content_of(game: Game) -> Json:
    return {
        "scenario": game.chosen,
        # A list, since JSON objects have no order.
        "sheets": [{"side": side, "text": text} for side, text in game.sheets.items()],
        "files": {name: base64.b64encode(data).decode() for name, data in game.files.items()},
        "settings": {name: list(settings) for name, settings in game.settings.items() if settings},
    }


def game_from(content: Fields, box: bytes = b"") -> Game:
    sheets = [Fields(each) for each in content.required("sheets", list)]
    if not sheets:
        raise malformed("sheets")
    settings = content.required("settings", dict)
    files = {name: decoded(data, "files") for name, data in content.required("files", dict).items()}
    # What the forms hold arrives as a table, so that the page can keep it without the server's help.
    for name in (tables := content.optional("tables", dict) or {}):
        files[name] = written(Fields(tables).required(name, dict), files.get(name, b""))
    return Game(
        content.required("scenario", str),
        {each.required("side", str): each.text("text") for each in sheets},
        files,
        {name: Fields(settings).texts(name) for name in settings},
        box,
    )


def lone_sheet_from(fields: Fields, box: bytes = b"") -> LoneSheet:
    """A request may also bring a `sheet`, with any scenario file as `upload`, in place of a game."""
    upload = fields.file("upload")
    return LoneSheet.of(fields.text("sheet"), dict([upload] if upload else []), box)
