"""The forms of a game's scenario, and those of the box."""

from __future__ import annotations

from flask import Blueprint, Response, request

from setup_solver import api
from setup_solver.api import InputError
from setup_solver.api.workbench.forms.box import Change, box_table, faults_in, refuse_unless_box, shipped_hex
from setup_solver.api.workbench.forms.cards import card_nations, card_of
from setup_solver.api.workbench.forms.own_file import file_to_send, inherited, own_file
from setup_solver.api.workbench.solving import within
from setup_solver.web.answers.figures import field_faults, figures_of
from setup_solver.web.fields import Fields, File, malformed
from setup_solver.web.routes.asking import Json, asked, download, seconds_for, the_box

routes = Blueprint("forms", __name__)


@routes.post("/schema")
def schema() -> Json:
    return {"scenario": api.scenario_json_schema(), "box": api.box_json_schema(), "cards": card_nations()}


@routes.post("/scenario")
def scenario_form() -> Json:
    """The file that the forms fill in. The game takes it on with the first change, as one of its `tables`."""
    game, fields = asked()
    file = own_file(game, fields.words("stem"), fields.words("title"))
    table = file.table
    return {"file": File(*file).to_json(), "table": table, "inherited": inherited(table)}


@routes.post("/scenario/card")
def card() -> Json:
    game, fields = asked()
    return card_of(game, fields.nation(api.load_scenario()))


@routes.post("/scenario/figures")
def figures() -> Json:
    """What follows from the scenario for one page of the forms, or else its faults."""
    game, fields = asked()
    try:
        scenario = game.scenario
    except InputError as error:
        return {"faults": field_faults(error.problems, game.chosen)}
    nation = fields.nation(scenario) if fields.optional("nation", str) else None
    with within(seconds_for("SOLVE")):
        return {"faults": [], "tables": figures_of(scenario, fields.required("topic", str), nation)}


@routes.post("/scenario/save")
def save_scenario() -> Json:
    return {"file": File(*file_to_send(asked()[0])).to_json()}


@routes.post("/box")
def box_form() -> Json:
    data = the_box().read()
    return {"table": box_table(data, str(the_box().path)), "faults": field_faults(faults_in(data))}


def _change(fields: Fields) -> Change:
    if path := fields.texts("path"):
        return path, fields.optional("value", object)
    raise malformed("path")


@routes.post("/box/keep")
def keep_box() -> Json:
    """A value with a fault is kept too, to be mended at its field."""
    changes = Fields(request.get_json()).required("changes", list)
    the_box().change([_change(Fields(each)) for each in changes])
    return box_form()


@routes.post("/box/hex")
def hex_form() -> Json:
    name, table = shipped_hex(Fields(request.get_json()).required("place", str))
    return {"hex": name, "inherited": {"map": table}}


@routes.post("/box/open")
def open_box() -> Json:
    if (file := Fields(request.get_json()).file("file")) is None:
        raise malformed("file")
    refuse_unless_box(file.data, file.name)
    aside = the_box().replace(file.data)
    return {"news": f"Every game now uses {file.name}." + (f" Your own is kept as {aside}." if aside else "")}


@routes.post("/box/save")
def save_box() -> Response:
    if not (data := the_box().read()):
        raise InputError("Nothing has been entered from the box yet.")
    return download(data, "box.toml")
