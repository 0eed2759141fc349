import json
import re
import subprocess
import sys
import tomllib
from dataclasses import replace
from pathlib import Path

import jsonschema
import pytest

from setup_solver.files.scenarios import (
    load_scenario,
    scenario_from_bytes,
    scenario_json_schema,
    scenario_template,
    shipped_scenarios,
)
from setup_solver.files.scenarios.shape import scenario_shape
from setup_solver.files.sheets import parse_sheet, resolve
from setup_solver.game.board import shipped_board
from setup_solver.game.data import data_path
from setup_solver.game.errors import InputError
from setup_solver.game.facts import default_facts
from setup_solver.game.forces import Forces
from setup_solver.game.rule import Limit
from setup_solver.game.units import Unit, units_from_table
from setup_solver.rules.language import rulebook
from tests.scenario_help import house_rule, listed, rule_of, variant

SAVED = Path(__file__).parent.parent / "saved" / "scenario-v1.toml"


def test_the_classic_scenario_changes_nothing():
    classic = load_scenario()
    assert (classic.name, classic.source, classic.illustrative) == ("classic-1939", "classic-1939", False)
    # At the first setup, nothing can have happened yet that these record.
    nothing_yet = {"usjt": 0, "japanese_indian_objectives": 0, "russian_civilian_factory": False}
    assert classic.facts == default_facts() | nothing_yet
    assert classic.board is shipped_board()
    assert classic.rules == rulebook()
    assert classic.remarks == ()


def test_classic_control_covers_every_area():
    control = load_scenario().control
    assert control.keys() == shipped_board().area_masks.keys()
    expected = {
        "Germany": ["Austria", "Czechoslovakia", "Sudetenland", "East Prussia"],
        "Italy": ["Albania", "Libya", "Ethiopia box"],
        "Allies": ["Danzig Corridor", "Central Poland", "Eastern Poland"],
        "Britain": ["Egypt", "Malta", "India box"],
        "Russia": ["European Russia", "Mongolia"],
        "neutral": ["Bessarabia", "Lithuania", "Thailand"],
    }
    for controller, areas in expected.items():
        assert [control[area] for area in areas] == [controller] * len(areas)


def test_only_the_forces_on_scenario_cards_are_unknown():
    unknown = {name for name, forces in load_scenario().forces.items() if not forces.complete}
    european = {"Germany", "Italy", "Britain", "France", "Russia"}
    assert unknown == european | {
        "Japan",
        "Wang",
        "Indian National Army",
        "Nationalist China",
        "Communist China",
    }


@pytest.mark.parametrize(
    ("nation", "row"),
    {
        # GS 7.31 with its historical changes: 2-3, 1-3, armor, AAF, cruisers, destroyers.
        "Belgium": (1, 3, 0, 1, 0, 0),
        "Bulgaria": (0, 4, 0, 1, 0, 0),
        "Finland": (4 + 1, 0, 0, 1, 0, 0),
        "Greece": (1, 6 - 1, 0, 1, 1, 2),
        "Hungary": (1, 6, 0, 1, 0, 0),
        "Netherlands": (1, 0, 0, 1, 0, 0),
        "Norway": (0, 2, 0, 0, 0, 0),
        "Poland": (3, 7, 0, 2, 0, 0),
        "Rumania": (2, 6, 0, 1, 0, 2),
        "Spain": (7, 0, 1, 2, 3, 3),
        "Sweden": (5, 0, 0, 1, 1, 2),
        "Turkey": (7, 0, 1, 2, 2, 2),
        "Yugoslavia": (1, 5 + 1, 0, 1, 0, 0),
        "Austria": (0, 0, 0, 0, 0, 0),
        "Denmark": (0, 0, 0, 0, 0, 0),
    }.items(),
)
def test_classic_minor_forces(nation, row):
    columns = units_from_table(
        dict.fromkeys(["2-3 infantry", "1-3 infantry", "2-5 armor", "AAF", "CA", "DD"], 0)
    )
    at_start = {unit: count for unit, count in zip(columns, row, strict=True) if count}
    assert replace(load_scenario().forces[nation], producible={}) == Forces(at_start)


def test_classic_american_forces():
    forces = load_scenario().forces["United States"]
    atlantic = {"strategic bomber": 1, "3-4 infantry": 2, "replacement": 6 + 6}
    pacific = {"AAF": 3, "NAS": 10, "air transport": 1, "2-3 infantry": 1, "1-3 infantry": 4 + 2, "marine": 1}
    assert forces.at_start == units_from_table(atlantic | pacific)
    assert forces.allowable == units_from_table({"2-3 infantry": 1, "1-3 infantry": 1})
    assert forces.delayed == {3: units_from_table({"AAF": 2, "NAS": 8, "marine": 1})}
    assert forces.unlisted == ("naval",)


@pytest.mark.parametrize(("spring_1942", "spring_1940"), [(13, 5), (10, 2), (7, 1)])
def test_the_american_arrivals_keep_their_date(spring_1942, spring_1940):
    assert max(variant("", f"spring_1942_turn={spring_1942}").forces["United States"].delayed) == spring_1940


def test_plausibility_names_take_their_standard_spelling():
    scenario = variant(
        "[plausibility]\nstrongholds.moscow = 5\nenemies.USSR.germany = 6",
        "plausibility.strongholds.Moscow=7",
    )
    assert scenario.plausibility == {"strongholds": {"Moscow": 7}, "enemies": {"Russia": {"Germany": 6}}}


def test_a_file_that_extends_nothing_has_only_the_map_and_the_facts():
    bare = scenario_from_bytes(b"format = 1", "bare.toml")
    assert (bare.name, bare.control["Austria"], bare.control["Egypt"]) == ("bare", "neutral", "Britain")
    assert not bare.forces["Poland"].complete
    assert bare.forces["India"] == load_scenario().forces["India"]


def test_a_child_file_merges_with_its_parent(tmp_path):
    (tmp_path / "club").mkdir()
    (tmp_path / "club" / "parent.toml").write_text(
        'extends = "classic-1939"\nname = "Parent"\ndescription = "Old"\nillustrative = true\n'
        'disable = ["dropped"]\nfacts = { turn = 2, rgt = 7 }\n'
        '[forces.italy]\nat_start = "2 AAF"\nallowable = "1 AAF"\n'
        + house_rule("kept")
        + house_rule("replaced")
        + house_rule("dropped")
    )
    (tmp_path / "club" / "child.toml").write_text(
        'extends = "parent.toml"\nillustrative = false\ndisable = ["AWAW 72.13"]\nfacts = { turn = 3 }\n'
        '[forces.Italia]\nat_start = "3 AAF"\n' + house_rule("replaced", "max = 1")
    )
    child = load_scenario("club/child.toml", folder=tmp_path)
    assert (child.name, child.description, child.illustrative) == ("child", "", True)
    assert child.source == str((tmp_path / "club" / "child.toml").resolve())
    assert (child.facts["turn"], child.facts["rgt"]) == (3, 7)
    assert child.forces["Italy"] == Forces(units_from_table({"AAF": 3}))
    assert rule_of(child, "kept").min == Limit(base=2)
    assert (rule_of(child, "replaced").min, rule_of(child, "replaced").max) == (None, Limit(base=1))
    cited = {rule.id for rule in rulebook() if rule.answers_to("AWAW 72.13")}
    assert cited
    assert {rule.id for rule in child.disabled} == cited | {"dropped"}
    assert not set(map(id, child.disabled)) & set(map(id, child.rules))


def test_an_edited_file_is_read_again(tmp_path):
    for turn in (2, 3):
        (tmp_path / "game.toml").write_text(f"facts.turn = {turn}")
        assert load_scenario(tmp_path / "game.toml").facts["turn"] == turn


def test_keys_and_names_in_any_case():
    scenario = variant('[Facts]\nMoment = "Turn-End"\n[FORCES.ussr]\nAt_Start = ["2 aaf", "3-3"]')
    assert scenario.facts["moment"] == "turn-end"
    assert listed(scenario, "Russia") == "3-3 infantry, 2 AAF"


def test_control_by_country_area_and_city():
    text = '[control]\n"bessarabia" = "USSR"\n"Eastern Poland" = "russia"\nPoland = "AXIS"\nwarsaw = "German"'
    control = variant(text + '\nRomania = "allies"\nMalta = "Italy"').control
    assert (control["Eastern Poland"], control["Central Poland"]) == ("Russia", "Axis")
    assert (control["Bessarabia"], control["Rumania"], control["Malta"]) == ("Russia", "Allies", "Italy")
    assert control.keys() - shipped_board().area_masks.keys() == {shipped_board().find("Warsaw").name}
    assert control[shipped_board().find("Warsaw").name] == "Germany"


@pytest.mark.parametrize(
    ("start", "turn"),
    [("", 5), ("facts.spring_1942_turn = 12", 6), ('gathering_storm.last_turn = "Fall 1939"', 4)],
)
def test_an_arrival_may_be_named_by_its_season(start, turn):
    scenario = variant(f'{start}\nforces.italy.delayed = {{ "fall 1940" = "2 AAF", 2 = "1 AAF" }}')
    assert set(scenario.forces["Italy"].delayed) == {2, turn}


def test_delayed_units_with_and_without_turns():
    aaf = units_from_table({"AAF": 2})
    assert variant('forces.italy.delayed = "2 AAF"').forces["Italy"].delayed == {None: aaf}
    assert variant('forces.italy.delayed = { 4 = "2 AAF" }').forces["Italy"].delayed == {4: aaf}


def test_listed_commonwealth_forces_still_gain_production():
    scenario = variant('forces.india.at_start = "2-2 infantry"', "britain_japan_war=true")
    assert listed(scenario, "India") == "2-2 infantry"
    assert listed(scenario, "India", "producible") == "2-2 infantry, 3 x 1-2 infantry"


def test_a_fact_that_needs_storm_over_asia_keeps_its_default_without_it():
    classic = variant("", "indian_army_steps=9")
    assert classic.facts["indian_army_steps"] == 0
    assert classic.remarks == (
        "The fact indian_army_steps = 9 has no effect unless storm_over_asia is true.",
    )
    assert (
        listed(variant("", "indian_army_steps=9", "storm_over_asia=true"), "India", "allowable")
        == "2-2 infantry"
    )


def test_remarks_own_up_to_each_kind_of_change():
    rule = next(rule for rule in rulebook() if rule.min)
    text = (
        f"facts = {{ turn = 1, rgt = 5 }}\nbounds.{rule.id}.min = 77\nmap.hexes.K37.area = 'Eastern Poland'"
    )
    scenario = variant(text + "\n[forces.poland]\n[forces.italy]", "moment=turn-end")
    facts, bound, corrected, forces = scenario.remarks
    assert facts.endswith('moment = "turn-end", rgt = 5.')
    assert re.search(f"minimum of {rule.id} .* to 77", bound)
    assert rule_of(scenario, rule.id).min == Limit(base=77)
    assert "K37" in corrected
    assert forces.endswith("to Poland.")


END_STATE = """
[gathering_storm]
aggressions = ["Rhineland"]
purges = 27
[gathering_storm.britain]
research = { armor = 4 }
[gathering_storm.france]
mobilizations = 6
"""


def test_an_end_state_overrides_the_file_it_extends():
    scenario = variant(END_STATE)
    assert scenario.control["Austria"] == "neutral"
    assert listed(scenario, "Austria") == "2-3 infantry, 3 x 1-3 infantry, 1 AAF"
    assert scenario.facts["british_armor_steps"] == 4
    assert scenario.forces["Canada"].delayed[7] == units_from_table({"3-5 armor": 1})
    assert scenario.remarks == ()


def test_explicit_keys_override_an_end_state_and_listed_powers_are_claims():
    text = 'facts.rgt = 9\ncontrol.Austria = "Italy"\nforces.france.at_start = "2 AAF"\n'
    text += "forces.italy.complete = false"
    scenario = variant(
        text + END_STATE, "gathering_storm.Britain.research.armor=6", "forces.finland.at_start=1 AAF"
    )
    assert (scenario.facts["rgt"], scenario.control["Austria"]) == (9, "Italy")
    assert scenario.facts["british_armor_steps"] == 6
    assert listed(scenario, "Finland") == "1 AAF"
    assert scenario.claims == {"France": Forces(units_from_table({"AAF": 2}))}


def test_forces_beneath_an_end_state_are_no_claim_unless_settings_give_the_state(tmp_path):
    (tmp_path / "card.toml").write_text('forces.france.at_start = "2 AAF"')
    (tmp_path / "game.toml").write_text('extends = "card.toml"' + END_STATE)
    assert not load_scenario(tmp_path / "game.toml").claims
    assert set(load_scenario(tmp_path / "card.toml", ["gathering_storm.france.mobilizations=6"]).claims) == {
        "France"
    }


def test_a_file_saved_at_format_1_is_still_read():
    scenario = load_scenario(SAVED)
    assert (scenario.name, scenario.facts["turn"], scenario.unit_values) == ("Saved game", 2, {"marine": 3})
    assert listed(scenario, "Italy") == "2-5 armor, 2 x 3-3 infantry, 5 AAF, CA4"
    assert scenario.forces["Italy"].unlisted == ("replacement",)
    assert (scenario.control["Central Poland"], scenario.control["Fiji"]) == ("Germany", "Britain")
    assert scenario.board.find("K37").area == "Eastern Poland"
    assert rule_of(scenario, "hold-tripoli").min == Limit(base=3)
    [front] = scenario.fronts
    assert [(name, side.places) for name, side in front.sides] == [
        ("Italy", ("Libya",)),
        ("Britain", ("Egypt",)),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_other_encodings_and_line_ends(encoding, line_end):
    text = SAVED.read_text().replace("Saved game", "Königsberg club").replace("\n", line_end)
    scenario = scenario_from_bytes(text.encode(encoding), "game.toml")
    assert (scenario.name, scenario.forces) == ("Königsberg club", load_scenario(SAVED).forces)


def test_a_scenario_pasted_from_a_web_page():
    text = "```toml\n" + SAVED.read_text().replace(" ", "\xa0") + "```\n"
    assert scenario_from_bytes(text.encode(), "game.toml").forces == load_scenario(SAVED).forces


def test_the_template_loads_as_it_is_and_with_every_example_in_use():
    blank = scenario_from_bytes(scenario_template().encode(), "blank.toml")
    assert (blank.remarks, blank.forces) == ((), load_scenario().forces)
    filled = scenario_from_bytes(re.sub(r"(?m)^# ", "", scenario_template()).encode(), "filled.toml")
    assert filled.forces["Italy"].complete
    assert rule_of(filled, "hold-singapore").min == Limit(base=4)


@pytest.mark.parametrize("entry", shipped_scenarios(), ids=lambda entry: entry["name"])
def test_each_shipped_scenario_loads_and_fits_the_schema(entry):
    scenario = load_scenario(entry["name"])
    assert (scenario.description, scenario.illustrative) == (entry["description"], entry["illustrative"])
    text = data_path("scenarios", f"{entry['name']}.toml").read_text(encoding="utf-8")
    assert jsonschema.Draft202012Validator(scenario_json_schema()).is_valid(tomllib.loads(text))


def test_the_published_schema_is_current():
    published = json.loads(data_path("scenarios", "scenario.schema.json").read_text(encoding="utf-8"))
    assert published == scenario_json_schema(), (
        "Run: setup-solver template schema > scenarios/scenario.schema.json"
    )
    jsonschema.Draft202012Validator.check_schema(published)


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        (SAVED.read_text(), True),
        (END_STATE, True),
        ("format = 2", False),
        ("colour = 1", False),
        ("facts.turn = 60", True),
        ("facts.turn = 61", False),
        ("facts.turn = true", False),
        ("facts.moment = 'noon'", False),
        ("forces.italy.delayed = { 3 = ['1 AAF'] }", True),
        ("forces.italy.delayed = 3", False),
        ("map.hexes.K37.front = 'northern'", False),
        ("[[front]]\nname = 'Desert'", False),
        ("gathering_storm.germany.mobilisations = 3", False),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_schema_and_our_own_checks_agree(text, valid):
    table = tomllib.loads(text)
    assert jsonschema.Draft202012Validator(scenario_json_schema()).is_valid(table) == valid
    assert any(scenario_shape(with_end_state=True).flaws(table)) != valid


def test_loading_without_an_end_state_imports_neither_the_conversion_nor_the_solver():
    script = "import sys, setup_solver.files.scenarios as s; s.load_scenario(); print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert "setup_solver.files.scenarios" in modules
    assert not re.search(r"setup_solver\.transition\.(pool|opening)|ortools|pandas", modules)


def test_control_takes_the_spellings_that_a_sheet_takes():
    control = variant('[control]\n"Lwów" = "Russia"\nKoenigsberg = "Russia"').control
    assert (control["P35"], control["J36"]) == ("Russia", "Russia")


def test_a_scenario_may_give_china_a_counter_that_the_texts_do_not_show():
    scenario = variant('[forces."Nationalist China"]\nat_start = "2 x 4-2 infantry"')
    assert scenario.forces["Nationalist China"].at_start == {Unit("infantry", 4): 2}
    sheet = parse_sheet(b"Nationalist China\n Chungking: two 4-2s", "sheet.txt")
    assert resolve(sheet, scenario).units_of("Nationalist China") == {Unit("infantry", 4): 2}
    with pytest.raises(InputError, match="No counter is printed"):
        variant('[forces.india]\nat_start = "4-2 infantry"')
