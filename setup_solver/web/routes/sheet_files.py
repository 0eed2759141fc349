"""Sheets on their way in and out."""

from __future__ import annotations

from flask import Blueprint, Response

from setup_solver import api
from setup_solver.api.workbench.game import LoneSheet
from setup_solver.api.workbench.sheets.sealing import sealed, word_on_seal
from setup_solver.api.workbench.sheets.taking_in import nations_displaced, opened_alone, side_for, text_of
from setup_solver.web.fields import malformed
from setup_solver.web.routes.asking import Json, asked, download, returned, side_in

MAP_FORMAT = "svg"
routes = Blueprint("sheet_files", __name__)


@routes.post("/open")
def open_sheet() -> Json:
    game, fields = asked()
    if (file := fields.file("file")) is None:
        raise malformed("file")
    if isinstance(game, LoneSheet):
        return {"sheet": opened_alone(game, file.data, file.name)}
    text = text_of(game, file.data, file.name)
    side = side_for(game, text, side_in(game, fields))
    news = f"{file.name} is now the {side} sheet."
    if game.sheets.get(side, "").strip():
        news += " The sheet that it replaced is in the history."
    if displaced := nations_displaced(game, side, text):
        news += f" Only that one has {', '.join(displaced)}."
    news = f"{news} {word_on_seal(game, side, text)}".strip()
    return {"side": side, "news": news} | returned(game.with_sheet(side, text))


@routes.post("/seal")
def seal_sheet() -> Json:
    game, fields = asked()
    game, result = sealed(game, side_in(game, fields))
    news = (
        f"With its ships, the sheet is {result.report.headline}. Send the sealed file"
        + (", and the scenario file from the Scenario tab. " if game.recipe.file or game.box else ". ")
        + "The sheet on this page is now the private one: leave it as it is, and when the ships are to be "
        "revealed, save it and send that."
    )
    return {"sealed": result.sealed.to_text(), "news": news, "grave": result.verdict != "legal"} | returned(
        game
    )


@routes.post("/save")
def save_sheet() -> Response:
    """One side's sheet, or the map with every side on it."""
    game, fields = asked()
    side, suffix = side_in(game, fields), fields.required("format", str)
    if suffix == "text":
        return download(game.sheet_to_send(side).encode(errors="replace"), "setup.txt")
    if suffix == MAP_FORMAT:
        return download(api.draw_map(game.setup, game.scenario).svg.encode(), "setup.svg")
    return download(api.Sheet.of(game.setup_of(side), game.scenario).to_bytes(suffix), f"setup.{suffix}")
