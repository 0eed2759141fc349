"""A setup is held to an end state that does not list all of a power's units."""

from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from setup_solver import check, fix, generate, pool
from setup_solver.game.end_state import EUROPEAN_POWERS, EndState
from setup_solver.transition.pool.basis import UNIT_KINDS, Basis, is_converted
from setup_solver.transition.pool.claims.starting_force import can_start_with
from setup_solver.transition.pool.conversion import convert, forces_of
from tests.pool_strategies import settled_states
from tests.support import scenario_of, setup_of

ASIA = "Malaya: 2-3 armor, 3 x 1-2 infantry, 2 replacements, 2 AAF; Singapore: CA2, DD1"
SIBERIA = "Siberia: 2 x 3-3 armor, 2 x 3-2 infantry, 4 x 2-2 infantry, 4 x 1-2 infantry, 5 AAF"
HOMES = {"Britain": f"{ASIA}; Britain", "Russia": f"{SIBERIA}; European Russia"}
LITTORIO = 'under_construction = [{ ship = "BB4 Littorio", row = 3, season = "Spring" }]'
ONE_RESULT = "[gathering_storm.italy]; research = { light_ships = 6 }"
NO_SHIPS_CLAIMED = '[forces.Italy]; at_start = "4 x 2-5 armor, 8 x 2-3 infantry, 5 AAF"; allowable = "1 NAS"'


def verdict(power, keys, units, **options):
    scenario = scenario_of(f"[gathering_storm.{power}]; {keys}".replace(";", "\n"))
    sheet = f"{power}; {HOMES.get(power, power)}: {units}"
    report = check(setup_of(sheet.replace(";", "\n"), scenario), scenario, **options).report
    lacks_armor = any(each.rule == f"pool-{power.lower()}-claim" for each in report.not_checked)
    return "armor not checked" if lacks_armor and report.verdict == "legal" else report.verdict


@pytest.mark.parametrize(
    ("power", "keys", "allowed", "refused"),
    [
        # GS 4.32C: the thirteenth unit starts unbuilt.
        ("Germany", "research = { armor = 18 }", "12 x 4-6 armor", "12 x 4-6 armor, 3-6 armor"),
        # GS 4.53B: the third comes with the eighth mobilization.
        ("Britain", "mobilizations = 7", "2 x 3-4 infantry", "3 x 3-4 infantry"),
        # GS 4.73A, B: six 2-3 units, and two for each idle factory. Four are in Siberia.
        ("Russia", "mobilizations = 7", "6 x 2-3 infantry", "7 x 2-3 infantry"),
        # One kind of unit is listed: GS 4.42, 4.43A, 4.64.
        ("Italy", "armor = { active = 1, reserve = 3 }", "2-5 armor", "2 x 2-5 armor"),
        ("Italy", "infantry = { active = 1, reserve = 3 }", "2 x 2-3 infantry", "2-3 infantry, 3-3 infantry"),
        ("France", "air = { active = 2, reserve = 3 }", "3 AAF", "4 AAF"),
        # GS 4.82.
        ("Germany", 'launched = ""', "Scheer", "Scharnhorst"),
        ("Germany", 'launched = "Scharnhorst"', "Scharnhorst", "Gneisenau"),
        ("Britain", 'launched = "Renown"', "Hood, Renown", "Repulse"),
        ("Italy", LITTORIO, "Vittorio Veneto", "Littorio"),
        ("Italy", LITTORIO.replace("Littorio", "Roma"), "BB4 Impero", "BB4 ROMA"),
        # GS 4.832: the partner has taken the one result, or its ships come as a whole.
        ("Germany", f"{ONE_RESULT}; choices = {{ light_ship_results = 1 }}", "CA4, DD6", "CA6, DD8"),
        ("Germany", ONE_RESULT, "CA6, DD8; Italy; Taranto: DD9", "CA6, DD6; Italy; Taranto: DD11"),
        ("Germany", "replacements = { active = 1, reserve = 2 }", "replacement", "2 replacements"),
        # GS 4.65: the odd step costs one.
        ("France", "replacements = 2; research = { maginot_line = 7 }", "replacement", "2 replacements"),
        # GS 4.57 asks for two in any case.
        ("Britain", "replacements = 0", "1 AAF", "replacement"),
        # GS 4.44B.
        ("Italy", "research = { naval_air_training = 6 }; naval_air_turns = [2]", "2 NAS", "3 NAS"),
    ],
)
def test_each_key_of_an_end_state_sets_a_ceiling(power, keys, allowed, refused):
    # Ships and air in an area of many hexes may be undecided for their bases.
    assert verdict(power, keys, allowed) != "illegal"
    assert verdict(power, keys, refused) == "illegal"


def test_a_claim_without_ships_is_still_held_to_its_research():
    army = "4 x 2-5 armor, 8 x 2-3 infantry; Rome: 5 AAF; Taranto: submarine"
    assert verdict("Italy", f"research = {{ submarines = 3 }}; {NO_SHIPS_CLAIMED}", army) == "legal"
    assert verdict("Italy", f"research = {{ submarines = 2 }}; {NO_SHIPS_CLAIMED}", army) == "illegal"


@pytest.mark.parametrize(
    ("power", "steps", "first", "later"),
    [
        ("Germany", 10, "2 x 3-6 armor", "4-6 armor"),
        ("Italy", 8, "2 x 2-5 armor", "3-5 armor"),
        ("France", 10, "3-5 armor", "4-5 armor"),
    ],
)
def test_better_armor_needs_the_units_that_come_before_it(power, steps, first, later):
    keys = f"research = {{ armor = {steps} }}"
    assert verdict(power, keys, f"{first}, {later}") == "legal"
    assert verdict(power, keys, later) == "armor not checked"
    assert verdict(power, keys, later, garrisons=True) == "legal"


def test_germany_has_only_the_factories_that_it_took():
    # GS 5.21: twelve mobilizations are 240 BRPs, with a shipyard's five among them.
    scenario = scenario_of("[gathering_storm]\naggressions = []")
    for count, expected in ((78, []), (79, ["german-total"])):
        report = check(setup_of(f"Germany\nGermany: {count} AAF", scenario), scenario).report
        assert [each.rule for each in report.violations if each.kind == "forces"] == expected


@pytest.mark.parametrize("power", EUROPEAN_POWERS)
@settings(max_examples=10)
@given(data=st.data())
def test_a_real_starting_force_passes_whichever_keys_are_left_out(power, data):
    state = data.draw(settled_states(power))
    ledger = convert(Basis(EndState({power: state}), power))
    assume(not ledger.faults and not ledger.impossible)
    units = {unit: count for unit, count in forces_of(ledger).at_start.items() if is_converted(unit)}
    dropped = data.draw(st.sets(st.sampled_from([*UNIT_KINDS, "mobilizations", "shipyards"])))
    vaguer = replace(state, choices={}, **dict.fromkeys(dropped))
    assert can_start_with(Basis(EndState({power: vaguer}), power), units, all_its_armor=True)


def test_german_small_infantry_needs_the_armor_that_brings_it():
    # GS 4.32F: one factor for each 3-6.
    assert verdict("Germany", "mobilizations = 15", "3 x 1-3 infantry, 3 x 3-6 armor") == "legal"
    assert verdict("Germany", "mobilizations = 15", "3 x 1-3 infantry, 2 x 3-6 armor") == "armor not checked"


@pytest.mark.parametrize(("destroyers", "expected"), [(9, "legal"), (11, "illegal")])
def test_partners_share_whole_results_without_an_end_state(destroyers, expected):
    # GS 4.832: three cruisers for Germany are all three results.
    scenario = scenario_of("")
    sheet = setup_of(f"Germany\nKiel: CA10, DD6\nItaly\nTaranto: CA12, DD{destroyers}", scenario)
    assert check(sheet, scenario).verdict == expected


@pytest.mark.parametrize(
    ("keys", "afloat", "not_afloat"),
    [(LITTORIO, "Vittorio Veneto", "Littorio"), ('launched = "Andrea Doria"', "Andrea Doria", "Caio Duilio")],
)
def test_a_claim_starts_only_with_ships_that_were_launched(keys, afloat, not_afloat):
    for ship, expected in ((afloat, "legal"), (not_afloat, "illegal")):
        claim = NO_SHIPS_CLAIMED.replace("5 AAF", f"5 AAF, {ship}")
        scenario = scenario_of(f"[gathering_storm.italy]; {keys}; {claim}".replace(";", "\n"))
        assert pool(scenario).verdict == expected


def test_a_carrier_that_the_end_state_does_not_name_needs_its_squadrons():
    # GS 4.44B. Three active air units are twelve squadrons.
    keys = "armor = { reserve = 4 }; infantry = { reserve = 4 }; air = { active = 3, reserve = 1 }"
    keys += "; research = { naval_air_training = 6 }; naval_air_turns = [3]"
    fleet = "Taranto: CA12, DD9, CVL Aquila"
    scenario = scenario_of(f"[gathering_storm.italy]; {keys}".replace(";", "\n"))
    for air, expected in (("4 AAF", "undecided"), ("3 AAF, 3 NAS", "legal")):
        assert check(setup_of(f"Italy\nRome: {air}\n{fleet}", scenario), scenario).verdict == expected


@pytest.mark.parametrize(
    "state",
    ["britain]\nmobilizations = 2", "russia]\nmobilizations = 5\narmor = { active = 4, reserve = 4 }"],
)
def test_a_generated_setup_passes_whatever_a_partial_end_state_says(state):
    assert check(generate(scenario_of(f"[gathering_storm.{state}"), seed=1).first()).verdict == "legal"


def test_fix_says_what_no_move_can_mend():
    scenario = scenario_of("[gathering_storm.italy]\nmobilizations = 3")
    result = fix(setup_of("Italy\n Rome: 5 AAF\n Naples: 2 AAF\n Milan: 3-3 infantry", scenario), scenario)
    assert (result.verdict, result.caption()) == ("illegal", "NO MOVE MENDS THIS")
    assert "No Gathering Storm units" in result.to_text()


@pytest.mark.parametrize(
    ("units", "missing"),
    [
        # GS 4.821E, 4.83E
        ("Gangut, Petropavlovsk, Sevastopol, CA12, DD9", None),
        ("3 x BB2, CA12, DD9", None),
        ("Gangut, Petropavlovsk, CA12, DD8", "BB2, DD1"),
    ],
)
def test_what_every_start_has_is_named_if_the_sheet_lacks_it(units, missing):
    scenario = scenario_of("[gathering_storm.russia]\nmobilizations = 9")
    found = check(setup_of(f"Russia\nLeningrad: {units}", scenario), scenario).report.not_checked
    named = [each.message for each in found if each.message.startswith("Every start")]
    assert [f"Russia {missing} more" in each for each in named] == [True] * bool(missing)


@pytest.mark.parametrize(("armor", "expected"), [(8, "legal"), (11, "undecided")])
def test_the_rest_of_the_total_must_be_made_of_whole_units(armor, expected):
    # GS 4.36A: 100 BRPs. Eleven 4-6 units and the shipyard leave four, which no unit converts to.
    keys = "mobilizations = 5; shipyards = 2; research = { armor = 12 }"
    assert verdict("Germany", keys, f"{armor} x 4-6 armor") == expected


@pytest.mark.parametrize(
    ("last", "later", "expected"),
    [
        # GS 4.13: two turns for infantry, six for armor. GS 4.66A: 12 BRPs a mobilization.
        ("Summer 1939", 'delayed = { 2 = "3 x 2-3 infantry", 6 = "3-5 armor" }', "legal"),
        ("Summer 1939", 'delayed = "3 x 2-3 infantry, 3-5 armor"', "legal"),
        ("Summer 1939", 'delayed = { 2 = "3 x 2-3 infantry", 1 = "3-5 armor" }', "undecided"),
        ("Summer 1939", 'allowable = "3 x 2-3 infantry, 3-5 armor"', "undecided"),
        ("Spring 1939", 'allowable = "3 x 2-3 infantry"; delayed = { 5 = "3-5 armor" }', "legal"),
        ("Winter 1937", 'allowable = "3 x 2-3 infantry, 3-5 armor"', "legal"),
    ],
)
def test_the_units_of_a_late_mobilization_are_still_to_come(last, later, expected):
    toml = (
        f'[gathering_storm]; last_turn = "Summer 1939"; '
        f'france = {{ mobilizations = 6, last_mobilization = "{last}" }}; '
        f'[forces.france]; at_start = "3 x 3-5 armor, 12 x 2-3 infantry, 3 x 1-3 infantry, 5 AAF"; {later}'
    )
    assert pool(scenario_of(toml.replace(";", "\n"))).verdict == expected


FULL_FRANCE = "mobilizations = 6; armor = { active = 2, reserve = 2 }; infantry.active = 5; air.active = 3"
FRENCH_ARMY = "15 x 2-3 infantry, 3 x 1-3 infantry, 5 AAF"


@pytest.mark.parametrize(("armor", "expected"), [(2, "legal"), (3, "illegal")])
def test_units_that_a_claim_leaves_unlisted_are_still_held_to_the_end_state(armor, expected):
    claim = f'at_start = "2 x 3-5 armor, {FRENCH_ARMY}"; allowable = "2 x 3-5 armor"; unlisted = ["armor"]'
    keys = f"{FULL_FRANCE}; [forces.france]; {claim}"
    assert verdict("France", keys, f"{armor} x 3-5 armor, {FRENCH_ARMY}") == expected


@pytest.mark.parametrize(("ship", "expected"), [("BB4 Jean Bart", "legal"), ("BB4 Richelieu", "illegal")])
def test_a_ship_on_the_slips_is_not_set_up_whatever_its_name(ship, expected):
    keys = f'{FULL_FRANCE}; under_construction = [{{ ship = "BB4 Richelieu", row = 3, season = "Spring" }}]'
    units = f"2 x 3-5 armor, {FRENCH_ARMY}, Bretagne, Lorraine, Provence, CA10, DD9, {ship}"
    assert verdict("France", keys, units) == expected


@pytest.mark.parametrize("lists", ["", "armor.reserve = 14; infantry.reserve = 15; air.active = 15"])
@pytest.mark.parametrize(("squadrons", "expected"), [(18, "legal"), (21, "illegal")])
def test_no_more_nas_are_trained_than_turns_were_played(lists, squadrons, expected):
    # GS 4.34D: one a turn after the first result. Summer 1939 is the eighteenth turn (GS 10.11).
    toml = (
        '[gathering_storm]; last_turn = "Summer 1939"; [gathering_storm.germany]; mobilizations = 15; '
        f"shipyards = 2; research = {{ armor = 12, naval_air_training = 6 }}; {lists}"
    )
    scenario = scenario_of(toml.replace(";", "\n"))
    sheet = (
        f"Germany\nGermany: {squadrons} NAS, {30 - squadrons // 3} AAF, Graf Spee, Lutzow, Scheer, CA4, DD6"
    )
    report = check(setup_of(sheet, scenario), scenario).report
    assert report.verdict == expected
    assert not lists or "pool-germany-naval-air" in [each.rule for each in report.not_checked]


@pytest.mark.parametrize(
    ("keys", "expected"), [("cvls = 1", "legal"), ("cvls = 0", "illegal"), ("", "legal")]
)
def test_a_stated_number_of_carriers_is_a_limit(keys, expected):
    assert verdict("Germany", f"mobilizations = 15; {keys}", "CVL Graf Zeppelin") == expected


@pytest.mark.parametrize(
    "chosen",
    [
        "",
        "choices = { unbuilt_factors = 8, threes_allowable = 2, twos_allowable = 1 }",
        '[forces.russia]; at_start = "4 x 3-5 armor, 5 x 2-3 infantry, 16 x 1-3 infantry, 12 AAF"; '
        'allowable = "2 x 3-3 infantry, 2-3 infantry, 1 AAF, airborne"',
    ],
)
def test_a_choice_excuses_no_shortage_however_it_is_written(chosen):
    # AWAW 81.41: Russia could have left eight 1-3 units unbuilt, and had its two 3-2 units in Siberia.
    keys = "mobilizations = 5; armor.active = 4; infantry = { active = 3, reserve = 1 }; "
    keys += "air = { active = 6, reserve = 1 }"
    scenario = scenario_of(f"[gathering_storm.russia]; {keys}; {chosen}".replace(";", "\n"))
    sheet = (
        "Russia\nSiberia: 2 x 3-3 armor, 4 x 2-2 infantry, 4 x 1-2 infantry, 5 AAF\n"
        "European Russia: 2 x 3-5 armor, "
        "2-3 infantry, 12 x 1-3 infantry, 7 AAF, Gangut, Petropavlovsk, Sevastopol, CA12, DD9"
    )
    assert [each.rule for each in check(setup_of(sheet, scenario), scenario).report.violations] == [
        "siberia-infantry-3"
    ]
