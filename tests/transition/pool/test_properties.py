"""Plain evaluation, the limits and CP-SAT agree with one another and with the totals of GS 4."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ortools.sat.python import cp_model

from setup_solver.game.end_state import EUROPEAN_POWERS, EndState
from setup_solver.game.forces import Forces
from setup_solver.game.nations import shipped_nations
from setup_solver.game.power_state import Counts, PowerState
from setup_solver.transition.pool import convert_pools, pool_report
from setup_solver.transition.pool.basis import Basis, pool_table
from setup_solver.transition.pool.choices.search import build_model, nearest_conversion
from setup_solver.transition.pool.claims.target import Target
from setup_solver.transition.pool.conversion import convert, default_conversion
from tests.pool_helpers import listing, pool_for, scenario_with, state_of, units
from tests.pool_strategies import PROJECTS, RATES, settled_states

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=20)


@pytest.mark.parametrize("power", EUROPEAN_POWERS)
@seeded
@given(data=st.data())
def test_any_choices_meet_the_total_and_are_accepted_as_a_claim_and_on_a_sheet(power, data):
    state = data.draw(settled_states(power))
    pools = convert_pools(scenario_with(EndState({power: state}), {}))
    assert pools.report.verdict == "legal"
    assert pools.pools[power].counted_brps == RATES[power] * state.mobilizations
    chosen, open_state = pools.pools[power].forces, EndState({power: replace(state, choices={})})
    assert not pool_report(scenario_with(open_state, {power: chosen})).violations
    assert pool_for(scenario_with(open_state, {}), power, chosen.at_start) == chosen.at_start


@pytest.mark.parametrize("power", EUROPEAN_POWERS)
@seeded
@given(data=st.data())
def test_fixing_only_some_of_a_legal_set_of_choices_is_never_a_violation(power, data):
    state = data.draw(settled_states(power))
    fixed = {name: value for name, value in state.choices.items() if data.draw(st.booleans())}
    pools = convert_pools(scenario_with(EndState({power: replace(state, choices=fixed)}), {}))
    assert not pools.report.violations
    assert {each.name: each.value for each in pools.pools[power].choices if each.fixed} == fixed


@pytest.mark.parametrize("power", EUROPEAN_POWERS)
@seeded
@given(data=st.data())
def test_a_senseless_end_state_or_claim_is_never_legal_with_a_wrong_total(power, data):
    small = st.integers(0, 9)
    counts = st.builds(Counts, small, small, small)
    state = st.builds(
        PowerState,
        mobilizations=st.integers(0, 16),
        shipyards=st.none() | small,
        research=st.dictionaries(st.sampled_from((*PROJECTS, "maginot_line")), st.integers(0, 18)),
        armor=st.none() | counts,
        infantry=counts,
        air=counts,
        cvls=small,
        choices=st.dictionaries(st.sampled_from(list(pool_table()["choices"][power])), small, max_size=2),
    )
    counters = st.dictionaries(st.sampled_from(shipped_nations()[power].counters), st.integers(1, 9999))
    claims = data.draw(st.dictionaries(st.just(power), st.builds(Forces, counters, counters)))
    pools = convert_pools(scenario_with(EndState({power: data.draw(state)}), claims))
    pool = pools.to_json()["pools"][power]
    assert (
        pools.report.violations or pool["source"] == "listed" or pool["counted_brps"] == pool["required_brps"]
    )


TRAINED = {"research": {"armor": 6, "naval_air_training": 6}, "naval_air_turns": [1]}
MIX = "3-3 infantry, 2 x 2-3 infantry, 3 x 1-3 infantry"
SMALL_STATES = [
    ("Germany", listing(4, (3,), (7,), (1,), shipyards=2, **TRAINED)),
    ("Germany", listing(4, (0, 1, 2), (7,), (1,), shipyards=2, research={"armor": 6})),
    ("Italy", listing(3, (1,), (1, 1), (1, 1, 1), shipyards=2, cvls=1, **TRAINED)),
    ("Italy", listing(2, (0,), (1, 1), (1,), shipyards=3, infantry_counters=MIX)),
    ("Britain", listing(4, (3, 1, 1), (1,), (2, 1, 1), shipyards=3, research={"armor": 6})),
    ("France", listing(2, (1,), (1,), (0, 0, 2), research={"light_ships": 9, "maginot_line": 9})),
    ("Russia", listing(11, (8, 1, 1), (3, 6, 1), (13,), research={"armor": 12})),
]


def every_conversion(basis, picks=None):
    picks = picks or {}
    ledger = convert(basis, picks)
    if len(picks) == len(ledger.choices):
        yield from [] if ledger.faults else [ledger]
        return
    choice = ledger.choices[len(picks)]
    for value in choice.options:
        yield from every_conversion(basis, picks | {choice.name: value})


def outcome(ledger, value=int):
    counts = (
        (state, unit, value(count)) for state, each in enumerate(ledger.units) for unit, count in each.items()
    )
    return frozenset(each for each in counts if each[2])


class Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, ledger):
        super().__init__()
        self.ledger, self.outcomes = ledger, Counter()

    def on_solution_callback(self):
        self.outcomes[outcome(self.ledger, self.value)] += 1


@pytest.mark.parametrize(("power", "table"), SMALL_STATES)
def test_the_solver_finds_exactly_the_pools_of_brute_force(power, table):
    basis = Basis(EndState({power: state_of(power, table)}), power)
    conversions = list(every_conversion(basis))
    ledger, solver = build_model(basis), cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    solver.solve(ledger.model, collector := Collector(ledger))
    assert len(collector.outcomes) > 1
    assert collector.outcomes == Counter(map(outcome, conversions))
    target = Target({(0,): units(power, "5 x 1-3 infantry, 3 AAF, 2 NAS")})
    nearest = nearest_conversion(default_conversion(basis), target)
    assert target.distance(nearest) == min(map(target.distance, conversions))


@pytest.mark.parametrize(("power", "table"), SMALL_STATES)
def test_no_choice_goes_beyond_the_bounds_that_are_known_without_the_solver(power, table):
    state = EndState({power: state_of(power, table)})
    forces = scenario_with(state, {}).forces[power]
    bounds = {unit: span for each in forces.choices for (_, unit), span in each.bounds(None).items()}
    for conversion in every_conversion(Basis(state, power)):
        for unit, count in conversion.units[0].items():
            least, most = bounds.get(unit, (forces.at_start.get(unit, 0),) * 2)
            assert least <= count <= most
