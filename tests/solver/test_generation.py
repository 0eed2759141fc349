import time
from dataclasses import replace
from itertools import count
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import setup_solver as api
from setup_solver.game.board import hex_distance
from setup_solver.game.end_state import EUROPEAN_POWERS, EndState
from setup_solver.transition.apply import apply_end_state
from tests.pool_strategies import settled_states
from tests.solver.small import seeded
from tests.support import scenario_of, setup_of

HISTORICAL = api.load_scenario("historical-1939")
PLACES = HISTORICAL.board.places


def samples(nation, count=20, scenario=HISTORICAL, **options):
    return list(api.generate(scenario, nations=nation, count=count, seed=1, **options))


def hexes_of(sheet, selector):
    return [
        PLACES[each.place]
        for each in sheet.placements
        if each.unit.matches(selector)
        for _ in range(each.counters)
    ]


def distance_to(country, place):
    land = HISTORICAL.board.spots_in(HISTORICAL.board.region([country]).certain)
    return min(hex_distance(place, other) for other in land)


@pytest.mark.parametrize("name", [each["name"] for each in api.scenarios()])
@pytest.mark.parametrize("uniform", [False, True])
def test_every_shipped_scenario_has_legal_setups_with_nothing_due(name, uniform):
    for sheet in api.generate(name, seed=7, count=3, uniform=uniform):
        report = api.check(sheet).report
        assert report.verdict == "legal"
        assert not report.due or name in ("classic-1939", "preemptive-west-1938")


def test_every_counter_of_the_five_powers_is_placed():
    sheet = api.generate(HISTORICAL, seed=0).first()
    for power in EUROPEAN_POWERS:
        on_board = {
            unit: n for unit, n in HISTORICAL.forces[power].at_start.items() if unit.branch != "warfare"
        }
        assert {unit: n for unit, n in sheet.units_of(power).items() if unit.type != "airbase"} == on_board


def test_a_seed_gives_the_same_setups_whatever_the_count():
    few, many = (list(api.generate(HISTORICAL, seed=2**40, count=count)) for count in (2, 70))
    assert few == many[:2]
    assert len({frozenset(sheet.counts().items()) for sheet in many}) == 70
    assert few[0] != api.generate(HISTORICAL, seed=-(2**40)).first()


def test_going_through_the_setups_twice_gives_the_same_ones():
    result = api.generate("classic-1939", seed=5, count=3)
    assert list(result) == list(result)


def test_setups_keep_off_doubtful_hexes():
    for sheet in api.generate(HISTORICAL, seed=3, count=10, uniform=True):
        assert not {PLACES[each.place].source for each in sheet.placements} & {"one", "disputed"}


def test_a_rule_can_force_a_single_source_hex_and_a_note_says_so():
    result = api.generate(
        scenario_of('[[rule]]\nid = "f42"\nnations = "Russia"\nplaces = "F42"\nmin = 1\n' + _ARMY),
        nations="Russia",
    )
    assert any(each.place == "F42" for each in result.first().placements)
    assert any("only one map source" in note for note in result.notes)


_ARMY = '[forces.russia]\nat_start = "8 x 3-5, 6 x 3-3, 14 x 2-3, 6 x 1-3, 20 AAF"\n'


def test_infantry_leans_toward_the_enemy_unless_uniform():
    def gap(uniform):
        spots = [
            spot for sheet in samples("Germany", 8, uniform=uniform) for spot in hexes_of(sheet, "infantry")
        ]
        return mean(min(distance_to(country, spot) for country in ("Poland", "France")) for spot in spots)

    assert gap(uniform=False) < 0.8 * gap(uniform=True)


def test_armor_stands_together():
    def spread(uniform):
        groups = [hexes_of(sheet, "armor") for sheet in samples("Germany", uniform=uniform)]
        return mean(hex_distance(one, other) for group in groups for one in group for other in group)

    assert spread(uniform=False) < 0.6 * spread(uniform=True)


@pytest.mark.parametrize(
    ("nation", "capital"),
    [("Britain", "K23"), ("Russia", "H47"), ("Poland", "M35"), ("Germany", "Q25"), ("France", "P25")],
)
def test_capitals_and_fortified_borders_are_held(nation, capital):
    assert all(PLACES[capital] in hexes_of(sheet, "ground") for sheet in samples(nation, 10))


def test_fleets_lie_in_major_ports_which_a_scenario_can_change():
    def share(scenario, ports):
        ships = [spot for sheet in samples("Germany", scenario=scenario) for spot in hexes_of(sheet, "naval")]
        return mean(spot.cities[0] in ports for spot in ships)

    assert share(HISTORICAL, ("Kiel", "Wilhelmshaven")) > 0.9
    moved = replace(HISTORICAL, plausibility={"fleet_bases": {"Kiel": 0, "Wilhelmshaven": 0, "Stettin": 100}})
    assert share(moved, ("Stettin",)) > 0.9


def test_an_airbase_is_used_only_when_the_air_force_needs_one():
    lost = "".join(
        f'{area} = "neutral"\n' for area in ("Germany", "Austria", "Sudetenland", "Czechoslovakia")
    )
    for aaf, airbases in ((5, 0), (6, 1), (25, 4)):
        scenario = scenario_of(f'[forces.germany]\nat_start = "{aaf} AAF"\n[control]\n{lost}')
        assert len(hexes_of(api.generate(scenario, nations="Germany").first(), "airbase")) == airbases


def test_ships_are_packed_when_the_ports_are_nearly_full():
    # Turkey has four undisputed ports of 50 factors.
    # Twelve BB4 leave no room for a BB3, and eleven leave room for two.
    fleet = '[forces.turkey]\nat_start = "48 x BB4, 2 x BB3"\n'
    assert api.generate(scenario_of(fleet), nations="Turkey").verdict == "undecided"
    assert (
        api.generate(scenario_of(fleet.replace("48 x BB4, 2", "44 x BB4, 8")), nations="Turkey").verdict
        == "legal"
    )


def test_unknown_forces_are_named_and_only_listed_units_placed():
    result = api.generate("classic-1939", seed=1)
    sheet = result.first()
    assert "Germany" not in sheet.nations
    assert sum(unit.brps() * count for unit, count in sheet.units_of("Russia").items()) == 45
    assert any("Germany, Italy, France" in note for note in result.notes)
    assert api.generate("classic-1939", nations="Germany").verdict == "undecided"


def test_a_kept_garrison_is_not_supplied_twice():
    scenario = scenario_of()
    keep = setup_of(
        "Russia\n Siberia: 2 x 3-3 armor\n Moscow: 3-5 armor\n European Russia: 1-3 infantry", scenario
    )
    sheet = api.generate(scenario, keep=keep, nations="Russia", seed=2).first()
    assert len(hexes_of(sheet, "armor")) == 3
    assert [spot.kind for spot in hexes_of(sheet, "1-3 infantry")].count("hex") == 1


def test_a_country_that_a_major_power_holds_is_left_out():
    result = api.generate(scenario_of('[control]\nPoland = "Germany"'), seed=1)
    assert "Poland" not in result.first().nations
    assert any("wholly held" in note for note in result.notes)


def test_at_the_end_of_a_turn_units_still_keep_to_their_own_ground():
    scenario = api.load_scenario("historical-1939", ["moment=turn-end"])
    sheet = api.generate(scenario, seed=1).first()
    assert {PLACES[each.place].country for each in sheet.placements if each.nation == "Poland"} == {"Poland"}
    assert api.check(sheet).verdict == "legal"


@seeded(30)
@given(st.data())
def test_any_end_state_gives_a_setup_that_passes_check_unless_its_choices_starve_a_garrison(data):
    def generated(power_state):
        state, base = EndState({power: power_state}), scenario_of()
        derived = apply_end_state(state, base.board, base.control, {})
        scenario = replace(
            base, end_state=state, facts=base.facts | derived.facts, forces=base.forces | derived.forces
        )
        return api.generate(scenario, nations=power, seed=0)

    power = data.draw(st.sampled_from(list(EUROPEAN_POWERS)))
    settled = data.draw(settled_states(power))
    result = generated(settled)
    if result.verdict != "legal":
        # A shortage of one's own choosing is no excuse, so other choices must fill the garrison.
        assert "garrison" in {each.kind for each in result.report.violations}
        result = generated(replace(settled, choices={}))
    assert api.check(result.first()).verdict == "legal"


def test_britain_sets_up_its_pacific_replacements_although_its_pool_lists_none():
    units = "armor = { active = 6 }\ninfantry = { active = 2 }\nair = { active = 14 }"
    research = "research = { armor = 6 }"
    scenario = scenario_of(
        f"[gathering_storm.britain]\nmobilizations = 8\nshipyards = 3\n{units}\n{research}"
    )
    assert "replacement" not in api.pool(scenario).to_json()["pools"]["Britain"]["all"]
    assert len(hexes_of(api.generate(scenario, nations="Britain").first(), "replacement")) == 2


def test_only_the_making_of_new_setups_counts_against_the_time_limit(monkeypatch):
    generation = api.generate("classic-1939", nations="Poland", seed=1, count=3, time_limit=60)
    now = time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: now() + 3600)
    sheets = [each.to_json() for each in generation]
    ticks = count(7200, 3600)
    monkeypatch.setattr(time, "monotonic", lambda: now() + next(ticks))
    assert generation.to_json()["setups"] == sheets
    assert {each["setup"] for each in generation.rows()} == {1, 2, 3}


def test_the_unbuilt_units_of_a_kept_sheet_stay_on_it():
    scenario = scenario_of('[facts]\nmoment = "turn-end"\n')
    text = "Australia\nAustralia box: 1-2 infantry\nUnbuilt: 2-2 infantry, 2 x 1-2 infantry\n"
    keep = setup_of(text, scenario)
    sheet = api.generate(scenario, nations="Australia", keep=keep, seed=1).first()
    assert [each[:3] for each in sheet.unbuilt] == [each[:3] for each in keep.unbuilt]
    assert api.check(sheet).verdict == "legal"
