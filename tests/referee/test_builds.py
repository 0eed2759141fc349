"""What must have been built by the end of a turn, and what hardly can have been."""

import pytest

from setup_solver import check
from tests.rules.sheets import siberia
from tests.support import scenario_of, setup_of

AMERICA = (
    "United States; Atlantic U.S. box: strategic bomber, 2 x 3-4 infantry, 6 replacements; "
    "Pacific U.S. box: 3 AAF, 10 NAS, air transport, 2-2 infantry, 6 x 1-2 infantry, marine, 6 replacements"
)
RUSSIA = (
    '[forces.Russia]\nallowable = "16 AAF"\n'
    'at_start = "2 x 3-5 armor, 2 x 3-3 infantry, 4 x 2-3 infantry, 4 x 1-3 infantry, 20 AAF"\n'
)


def report(sheet, *settings, toml=""):
    scenario = scenario_of(toml, "moment=turn-end", *settings)
    return check(setup_of(sheet.replace(";", "\n"), scenario), scenario).report


def rules(findings):
    return {each.rule for each in findings}


@pytest.mark.parametrize(
    ("more", "settings", "section"),
    [
        # GS 10.24
        ("Atlantic U.S. box: 2-3 infantry, 1-3 infantry", [], None),
        ("Unbuilt: 2-3 infantry, 1-3 infantry", [], "violations"),
        ("Atlantic U.S. box: 2-3 infantry; Unbuilt: 1-3 infantry", [], "violations"),
        ("", [], "not_checked"),
        ("Unbuilt: 2-3 infantry", ["turn=9"], "not_checked"),
        ("Unbuilt: 2-3 infantry, 1-3 infantry", ["spring_1942_turn=12"], None),
        ("Unbuilt: 2-3 infantry, 1-3 infantry", ["spring_1942_turn=12", "turn=2"], "violations"),
    ],
)
def test_the_united_states_builds_in_fall_1939(more, settings, section):
    found = report(f"{AMERICA}; {more}", *settings)
    sections = [name for name in ("violations", "not_checked") if "us-builds" in rules(getattr(found, name))]
    assert sections == ([section] if section else [])


@pytest.mark.parametrize(("unbuilt", "verdict"), [(16, "undecided"), (31, "undecided"), (32, "legal")])
def test_allowable_builds_listed_as_unbuilt_excuse_no_at_start_unit(unbuilt, verdict):
    # Of 36 AAF, four are on the board.
    found = report(f"{siberia({'AAF': -1})}; Unbuilt: {unbuilt} AAF", toml=RUSSIA)
    assert found.verdict == verdict
    assert ("overdue-builds" in rules(found.not_checked)) == (verdict == "legal")


@pytest.mark.parametrize(
    ("cruisers", "turn", "named"), [(10, 1, False), (12, 1, True), (12, 4, True), (12, 5, False)]
)
def test_unknown_forces_beyond_any_start_are_named_in_the_first_year(cruisers, turn, named):
    # GS 4.83, 6.47: CA4, and CA6 more with full research.
    found = report(f"Germany; Kiel: CA{cruisers}", f"turn={turn}")
    assert (found.verdict, "german-cruisers" in rules(found.not_checked)) == ("legal", named)


@pytest.mark.parametrize(("ship", "verdict"), [("Scharnhorst", "undecided"), ("Gneisenau", "legal")])
def test_a_ship_on_the_slips_is_not_taken_to_be_launched(ship, verdict):
    hull = '{ ship = "BC3 Scharnhorst", row = 3, season = "Spring" }'
    slips = f"[gathering_storm.germany]\nunder_construction = [{hull}]"
    assert report(f"Germany; Kiel: {ship}", toml=slips).verdict == verdict


ARMOR = 'france.armor = { active = 2, delayed = ["Spring 1939", "Summer 1939"] }'
AIR = 'france.air = { active = 1, delayed = ["Spring 1939", "Summer 1939"] }'
GERMANY = "germany = { mobilizations = 15, shipyards = 2, research = { armor = 12 } }"


@pytest.mark.parametrize(
    ("keys", "sheet", "turn", "section"),
    [
        # GS 4.13: six turns for armor, and four for air.
        (ARMOR, "France; France: 2 x 3-5 armor", 1, None),
        (ARMOR, "France; France: 3 x 3-5 armor", 2, "undecided"),
        (ARMOR, "France; France: 3 x 3-5 armor", 4, "not_checked"),
        (ARMOR, "France; France: 3 x 3-5 armor", 5, None),
        (AIR, "France; Paris: 1 inverted AAF", 1, None),
        (AIR, "France; Paris: 2 AAF", 1, "undecided"),
        (AIR, "France; Paris: 3 AAF", 3, None),
        # GS 4.66A: 72 BRPs.
        ("france.mobilizations = 6", "France; France: 30 AAF", 1, "undecided"),
        ("france.mobilizations = 6", "France; France: 30 AAF", 7, None),
        # GS 4.32A, 6.53A, 6.33C: two 2-6 units and one airborne start unbuilt, and no bomber.
        (GERMANY, "Germany; Germany: 12 x 4-6 armor, 2 x 2-6 armor, airborne", 1, None),
        (GERMANY, "Germany; Berlin: 2 airborne", 1, "undecided"),
        (GERMANY, "Germany; Berlin: strategic bomber", 1, "undecided"),
    ],
)
def test_a_power_has_only_what_its_partial_end_state_gives_by_the_turn(keys, sheet, turn, section):
    found = report(sheet, f"turn={turn}", toml=f'[gathering_storm]\nlast_turn = "Summer 1939"\n{keys}')
    claim = {"pool-france-claim", "pool-germany-claim"}
    assert [name for name in ("undecided", "not_checked") if claim & rules(getattr(found, name))] == [
        section
    ] * bool(section)


def test_a_ship_that_the_end_state_rules_out_is_named():
    found = report("Germany; Kiel: BB5 Bismarck", toml='[gathering_storm.germany]\nlaunched = ""')
    assert any("GS 4.82" in each.cites and "BB5" in each.message for each in found.not_checked)


@pytest.mark.parametrize(
    ("settings", "verdict"),
    [([], "legal"), (["siberian_release=manchuria"], "illegal"), (["russia_japan_war=true"], "illegal")],
)
def test_the_border_waits_for_siberia_only_while_its_list_binds(settings, verdict):
    sheet = f"{siberia({'1-2 infantry': -1})}; Unbuilt: 1-3 infantry"
    sheet += "; Gorki: 5 AAF; Moscow: 5 AAF; Stalingrad: 5 AAF"
    assert report(sheet, "turn=5", *settings, toml=RUSSIA).verdict == verdict


@pytest.mark.parametrize(("carriers", "verdict"), [(1, "legal"), (3, "legal"), (4, "illegal")])
def test_australian_ships_built_in_the_war_need_no_names(carriers, verdict):
    # AWAW 71.152D: three CVLs.
    facts = ("turn=20", "britain_japan_war=true", "storm_over_asia=true", "australian_shipbuilding_steps=12")
    assert report(f"Australia; Australia box: {carriers} x CVL", *facts).verdict == verdict
