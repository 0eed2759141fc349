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


@pytest.mark.parametrize(
    ("armor", "turn", "verdict"),
    [(2, 1, "legal"), (3, 4, "undecided"), (3, 5, "legal"), (4, 5, "undecided"), (4, 6, "legal")],
)
def test_delayed_armor_is_not_on_the_board_before_it_arrives(armor, turn, verdict):
    # GS 4.13E: six turns.
    toml = (
        '[gathering_storm]\nlast_turn = "Summer 1939"\n'
        'france.armor = { active = 2, delayed = ["Spring 1939", "Summer 1939"] }'
    )
    assert report(f"France; France: {armor} x 3-5 armor", f"turn={turn}", toml=toml).verdict == verdict


@pytest.mark.parametrize(
    ("settings", "verdict"),
    [([], "legal"), (["siberian_release=manchuria"], "illegal"), (["russia_japan_war=true"], "illegal")],
)
def test_the_border_waits_for_siberia_only_while_its_list_binds(settings, verdict):
    sheet = f"{siberia({'1-2 infantry': -1})}; Unbuilt: 1-3 infantry"
    sheet += "; Gorki: 5 AAF; Moscow: 5 AAF; Stalingrad: 5 AAF"
    assert report(sheet, "turn=5", *settings, toml=RUSSIA).verdict == verdict
