"""The routes behind the forms. The figures that are entered are illustrative."""

import base64

import pytest

from setup_solver import api
from tests.web.helpers import CLUB, file, game

LIBYA = ["printed", "brps", "Libya"]


def enter(ask, path, value):
    return ask("box/keep", changes=[{"path": path, "value": value}])


def test_a_fault_has_the_path_of_its_field(ask):
    table = {"format": 1, "gathering_storm": {"italy": {"armor": {"active": 100}}}}
    content = game(toml=CLUB) | {"tables": {"club.toml": table}}
    (fault,) = ask("scenario/figures", game=content, topic="war")["faults"]
    assert fault["path"] == ["gathering_storm", "italy", "armor", "active"]
    assert fault["reason"] == "This must be from 0 to 99, not 100."


def test_two_tabs_add_to_the_box_field_by_field(ask):
    enter(ask, LIBYA, 5)
    enter(ask, ["printed", "brps", "Egypt"], 6)
    assert enter(ask, LIBYA, None)["table"]["printed"] == {"brps": {"Egypt": 6}}


def test_a_fault_in_the_box_is_kept_to_be_mended(ask):
    (fault,) = enter(ask, LIBYA, 500)["faults"]
    assert (fault["in_box"], fault["path"]) == (True, LIBYA)
    assert ask("view", game=game())["verdict"]["headline"] == "THE SCENARIO CANNOT BE READ"


@pytest.mark.parametrize("content", ["", CLUB, "[printed.brps]\nLibya = 500\n", "<svg/>"])
def test_a_file_that_is_no_sound_box_changes_nothing(ask, content):
    before = enter(ask, LIBYA, 5)
    assert "annas.toml" in ask("box/open", status=400, file=file("annas.toml", content))
    assert ask("box") == before


def test_a_box_that_is_replaced_is_kept(ask, tmp_path):
    enter(ask, LIBYA, 5)
    ask("box/open", file=file("annas.toml", "[printed.brps]\nEgypt = 6\n"))
    assert "Libya = 5" in (tmp_path / "state" / "box.replaced.toml").read_text()


@pytest.mark.parametrize("content", [game("historical-1939"), game(toml=CLUB)])
def test_the_saved_scenario_is_an_ordinary_file_with_the_box_in_it(ask, tmp_path, content):
    enter(ask, ["map", "hexes", "P22", "terrain"], "swamp")
    saved = ask("scenario/save", game=content)["file"]
    (tmp_path / saved["name"]).write_bytes(base64.b64decode(saved["data"]))
    assert api.load_scenario(tmp_path / saved["name"]).terrain.ground("P22").kind == "swamp"


@pytest.mark.parametrize("name", [each["name"] for each in api.scenarios()])
def test_the_forms_copy_of_a_shipped_scenario_is_the_same_game(ask, name):
    copy = ask("scenario", game=game(name), stem="mine", title="Mine")["file"]
    own, shipped = api.scenario_from_bytes(base64.b64decode(copy["data"]), "mine"), api.load_scenario(name)
    assert (own.forces, own.facts, own.control) == (shipped.forces, shipped.facts, shipped.control)
    assert own.illustrative == shipped.illustrative
