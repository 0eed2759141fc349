"""Corners in which the solver and the evaluator must still agree. The house rules are illustrative."""

import pytest

import setup_solver as api
from tests.support import scenario_of, setup_of

TURN_END = "moment=turn-end"
HUNGARY = "Hungary\n Hungary: 2-3 infantry, 6 x 1-3 infantry\n Budapest: 1 inverted AAF"


def house(*rules, settings=()):
    tables = (f'[[rule]]\nid = "r{n}"\n{each.replace("; ", chr(10))}\n' for n, each in enumerate(rules))
    return scenario_of("".join(tables), *settings)


def verdicts(sheet, scenario, **options):
    setup = setup_of(sheet, scenario)
    return {api.check(setup, scenario, engine=each, **options).verdict for each in ("direct", "cp-sat")}


def test_a_counter_that_may_not_be_inverted_is_replaced_by_its_face():
    result = api.fix(setup_of(HUNGARY, house()), house())
    assert result.verdict == "legal"
    assert sorted(move.action for move in result.moves) == ["add", "remove"]


def test_air_can_be_inverted_where_a_rule_or_a_range_tells_the_sides_apart():
    found = api.unit_range(house(settings=[TURN_END]), nations="Hungary", units="inverted AAF")
    assert (found.min, found.max) == (0, 1)
    some, none_face_up = (
        f'nations = "Hungary"; units = "AAF"; {each}'
        for each in ("min = 1", 'except_units = "inverted"; max = 0')
    )
    assert api.generate(house(some, none_face_up, settings=[TURN_END]), nations="Hungary").verdict == "legal"


def test_a_due_quota_that_nothing_bounds_does_not_stop_a_fix():
    scenario = house(
        'nations = "Germany"; places = "Berlin"; breach = "due"; min.counts = [{ nations = "Italy" }]'
    )
    assert api.fix(setup_of("Germany\n Breslau: 3 x 3-3 infantry", scenario), scenario).cost == 1


def test_a_unit_listed_by_area_opens_a_pinned_hex_to_no_other():
    scenario = house('nations = "Germany"; units = "armor"; places = "Berlin"; min = 1')
    setup = setup_of("Germany\n Breslau: 4-6 armor\n Germany: 3-3 infantry", scenario)
    assert {each.rule for each in api.fix(setup, scenario, pins="Berlin").report.violations} == {
        "r0",
        "pinned",
    }


def test_a_partners_airbase_counts_at_the_end_of_a_turn():
    scenario = api.load_scenario("historical-1939", [TURN_END])
    assert verdicts("Germany\n J29: airbase\nItaly\n J29: 4 AAF", scenario) == {"legal"}
    assert verdicts("Italy\n J29: 4 AAF", scenario, partial=True) == {"legal"}
    assert api.unit_range(scenario, nations="Italy", units="AAF", places="J29").max >= 4


@pytest.mark.parametrize(
    ("most", "units", "verdict"),
    [
        (3, "4-6 armor", "illegal"),
        (4, "4-6 armor", "legal"),
        # Its four hexes hold twenty factors, but only four of these counters.
        (5, "5 x 3-3 infantry", "undecided"),
        (5, "4 x 3-3 infantry", "legal"),
    ],
)
def test_counters_listed_by_area_cannot_be_split_between_its_hexes(most, units, verdict):
    scenario = house(f'each = "hex"; units = "ground"; measure = "factors"; max = {most}')
    assert verdicts(f"Germany\n East Prussia: {units}", scenario) == {verdict}


def test_a_limit_of_none_for_each_hex_closes_an_area_without_a_hex_map():
    scenario = house('each = "hex"; nations = "India"; units = "ground"; places = "Burma"; max = 0')
    sheet = "India\n India box: 4 x 2-2 infantry, 3 x 1-2 infantry\n Burma: 1-2 infantry"
    assert verdicts(sheet, scenario) == {"illegal"}
    assert api.fix(setup_of(sheet, scenario), scenario).cost == 1
    assert api.unit_range(scenario, nations="India", places="Burma", units="ground").max == 0


def test_units_listed_by_area_leave_a_nested_rule_for_each_hex_open():
    scenario = house('each = "hex"; any_of = [{ units = "armor", max = 0 }, { units = "air", max = 0 }]')
    sheet = "Germany\n East Prussia: 4-6 armor, 1 AAF"
    assert verdicts(sheet, scenario) == {"undecided"}
    assert api.fix(setup_of(sheet, scenario), scenario).cost == 0


def test_a_counter_without_a_value_proves_no_conflict():
    scenario = house('each = "hex"; units = "ground"; measure = "brps"; max = 10', settings=[TURN_END])
    assert verdicts("Germany\n Berlin: marine", scenario, partial=True) == {"undecided"}
