"""A box file gives every game what is printed in the box. The figures here are illustrative."""

import tomllib

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from setup_solver import (
    InputError,
    box_json_schema,
    load_scenario,
    opening,
    scenario_from_bytes,
    scenario_table,
    scenario_toml,
    with_box,
)
from setup_solver.game.data import data_text
from setup_solver.game.units import Unit

BOX = b"""
[printed]
brps = { Libya = 7, Egypt = 11, Palestine = 2, Tunisia = 3, Albania = 4 }
italian_infantry = "3 x 3-3 infantry, 9 x 2-3 infantry, 12 x 1-3 infantry"
[map.hexes.K37]
area = "Eastern Poland"
"""
GAME = b'extends = "historical-1939"\n'


def colonies(scenario):
    return {name: power.colony_brps for name, power in scenario.end_state.powers.items()}


def test_colonies_are_added_up_only_if_all_are_given():
    scenario = scenario_from_bytes(GAME, "game.toml", box=BOX)
    assert colonies(scenario) == {"Germany": None, "Italy": 7, "Britain": 13, "France": None, "Russia": None}
    assert scenario.end_state.powers["Italy"].infantry_counters[Unit("infantry", 3)] == 3
    assert scenario.board.places["K37"].area == "Eastern Poland"
    assert opening(scenario).to_json()["powers"]["Italy"]["brp_level"] is not None
    assert opening("historical-1939").to_json()["powers"]["Italy"]["brp_level"] is None


def test_the_box_replaces_a_shipped_stand_in_but_not_the_users_own_figure():
    game = b'extends = "eastern-war-1939"\ngathering_storm.italy.colony_brps = 1'
    found = colonies(scenario_from_bytes(game, "game.toml", box=BOX))
    assert (found["Britain"], found["Italy"]) == (13, 1)


def test_the_box_brings_in_no_end_state_and_no_power():
    assert scenario_from_bytes(b'extends = "classic-1939"', "game.toml", box=BOX).end_state is None
    scenario = scenario_from_bytes(b"gathering_storm.britain.support = 1", "game.toml", box=BOX)
    assert colonies(scenario) == {"Britain": 13}


def test_a_scenario_or_a_setting_names_the_box_or_the_scenario_holds_it(tmp_path):
    (tmp_path / "mine.toml").write_bytes(BOX)
    (tmp_path / "game.toml").write_bytes(GAME + b'box = "mine.toml"')
    whole = with_box(scenario_table(GAME + b'box = "mine.toml"', "game"), scenario_table(BOX, "box"))
    for scenario in (
        load_scenario(tmp_path / "game.toml"),
        load_scenario("historical-1939", "box=mine.toml", tmp_path),
        scenario_from_bytes(scenario_toml(whole).encode(), "sent.toml"),
    ):
        assert colonies(scenario)["Britain"] == 13


@pytest.mark.parametrize(
    ("box", "path", "words"),
    [
        (b"[facts]\nturn = 2", ("facts",), "same in every game"),
        (b"printed.brps.Lybia = 2", ("printed", "brps", "Lybia"), "not a known key"),
        (b"printed.italian_infantry = '2-5 armor'", ("printed", "italian_infantry"), "only infantry"),
    ],
)
def test_a_fault_in_the_box_is_located_there(box, path, words):
    with pytest.raises(InputError, match=words) as caught:
        scenario_from_bytes(GAME, "game.toml", box=box)
    assert [(each.source, each.line, each.path) for each in caught.value.problems] == [("box", 1, path)]


def test_an_upload_opens_no_box_file(tmp_path):
    (tmp_path / "mine.toml").write_bytes(BOX)
    with pytest.raises(InputError, match="none is opened here"):
        scenario_from_bytes(GAME, "game.toml", f"box={tmp_path / 'mine.toml'}")


def test_the_box_fits_its_schema():
    jsonschema.validate(tomllib.loads(BOX.decode()), box_json_schema())


def test_an_edit_changes_only_its_own_line():
    text = data_text("scenarios", "historical-1939.toml")
    table = scenario_table(text.encode(), "game.toml")
    assert scenario_toml(table, like=text) == text
    table["gathering_storm"]["germany"]["armor"]["active"] += 1
    edited = scenario_toml(table, like=text)
    assert tomllib.loads(edited) == table
    assert sum(old != new for old, new in zip(text.splitlines(), edited.splitlines(), strict=True)) == 1


KEYS = st.sampled_from(["name", "a b", "x.y", "Łódź", 'q"', "rule"])
VALUES = st.recursive(
    st.booleans() | st.integers(0, 2) | st.text(st.characters(codec="utf-8"), max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)
TABLES = st.dictionaries(KEYS, VALUES, max_size=4)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(TABLES, TABLES)
def test_any_table_reads_back_whatever_was_written_before(old, new):
    assert tomllib.loads(scenario_toml(new, like=scenario_toml(old))) == new
