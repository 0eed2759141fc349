import json

import pytest

import setup_solver as api
from setup_solver.game.units import Unit

SHEET = "India\n India box: 2-2 infantry, 4 x 1-2 infantry\n Burma: 3 x 2-2 infantry"


@pytest.mark.parametrize(
    ("make", "column"),
    [
        (lambda: api.parse_setup(SHEET), "place"),
        (lambda: api.check(api.parse_setup(SHEET)), "message"),
        (lambda: api.fix(api.parse_setup(SHEET)), "mends"),
        (lambda: api.generate(seed=1, count=2), "setup"),
        (lambda: api.pool("historical-1939"), "state"),
        (lambda: api.opening("historical-1939"), "working"),
        (lambda: api.unit_range("classic-1939", nations="India", places="Burma"), "max"),
        (api.rules_in_force, "demand"),
    ],
)
def test_every_result_is_a_frame_a_table_and_json(make, column):
    result = make()
    assert column in result.to_frame()
    assert f">{column}</th>" in result._repr_html_()
    assert json.loads(json.dumps(result.to_json()))["format"] == 1
    assert repr(result) == result.to_text()


def test_markup_in_a_name_stays_text_in_a_notebook():
    html = api.parse_setup('Germany\n Kiel: BB4 "<b>Spare</b>"')._repr_html_()
    assert "&lt;b&gt;Spare" in html


def test_a_sheets_settings_apply_to_a_loaded_scenario_too():
    sheet = api.parse_setup(f"set: britain_japan_war=true\n{SHEET}", api.load_scenario())
    assert api.check(sheet).verdict == "legal"
    assert api.check(sheet, "classic-1939").verdict == "illegal"


def test_check_accepts_any_at_start_force_that_the_players_choices_give():
    sheet = api.generate("historical-1939", nations="Italy", seed=1).first()
    chosen, lines = sheet.scenario, [each for each in sheet.placements if each.unit.type != "infantry"]
    free = sorted({"T23", "V23", "Y23", "U25", "U22", "W22", "AA25", "DD21"} - {each.place for each in lines})
    # GS 4.43A: three active units are twelve infantry factors, in any counters.
    for units, verdict in ((4, "legal"), (5, "illegal")):
        infantry = [
            lines[0]._replace(unit=Unit("infantry", 3), place=town, counters=1) for town in free[:units]
        ]
        assert api.check(api.Sheet((*lines, *infantry), scenario=chosen)).verdict == verdict


def test_progress_and_the_tray_follow_the_sheet():
    sheet = api.parse_setup("Russia\n Siberia: 3-3 armor\n Minsk: 2 x 2-3 infantry")
    by_rule = {each.rule: (each.have, each.min, each.binds) for each in api.progress(sheet)}
    assert (by_rule["siberia-armor"], by_rule["border-infantry-2"]) == ((1, 2, True), (2, 10, False))
    assert api.unplaced(sheet)["Russia"][Unit("armor", 3)] == 1


def test_open_places_leave_out_full_hexes_and_limits_already_reached():
    sheet = api.parse_setup("India\n Singapore: 2 x 2-2 infantry")
    assert set(api.open_places(sheet, None, "India", Unit("infantry", 2))) == {"India", "Ceylon", "India box"}
    assert {"Burma", "Malaya", "Singapore"} & set(
        api.open_places(sheet, None, "India", Unit("infantry", 1))
    ) == {"Burma", "Malaya"}
