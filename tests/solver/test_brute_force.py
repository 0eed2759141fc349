"""The solver's answers against a list of every setup."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

import setup_solver as api
from setup_solver.game.setup import Setup
from setup_solver.rules.compile import compile_rules
from setup_solver.rules.evaluate import Evaluator
from tests.solver.small import (
    WORLDS,
    arrangements,
    counters_between,
    house_rules,
    legal_setups,
    seeded,
    sheets,
    small_scenarios,
)
from tests.support import scenario_of


@seeded(60)
@given(st.data())
def test_a_fix_costs_what_the_nearest_legal_setup_does(data):
    world, scenario = data.draw(small_scenarios())
    setup = data.draw(sheets(world, scenario))
    costs = [counters_between(setup.counts(), legal) for legal in legal_setups(world, scenario)]
    result = api.fix(setup, scenario)
    assert result.cost == min(costs, default=None)
    if costs:
        assert result.optimal
        assert result.verdict == "legal"
        assert counters_between(setup.counts(), result.setup.counts()) == result.cost


@seeded(40)
@given(st.data())
def test_a_fix_leaves_a_pinned_place_alone(data):
    world, scenario = data.draw(small_scenarios(most_rules=1))
    setup, pin = data.draw(sheets(world, scenario)), data.draw(st.sampled_from(world.places))

    def there(counts):
        return {position: number for position, number in counts.items() if position.place == pin}

    allowed = [legal for legal in legal_setups(world, scenario) if there(legal) == there(setup.counts())]
    result = api.fix(setup, scenario, pins=[pin])
    assert result.cost == min((counters_between(setup.counts(), legal) for legal in allowed), default=None)
    assert (result.verdict == "legal") == bool(allowed)
    if allowed:
        assert there(result.setup.counts()) == there(setup.counts())


@seeded(60)
@given(st.data())
def test_half_a_sheet_can_be_completed_just_when_a_legal_setup_holds_it(data):
    world, scenario = data.draw(small_scenarios())
    setup = data.draw(sheets(world, scenario, whole=False))
    completable = any(setup.counts() <= legal for legal in legal_setups(world, scenario))
    verdict = api.check(setup, scenario, partial=True).verdict
    # Only air and ships can lean on a doubt here: a base that the map may lack.
    assert verdict in (["legal"] if completable else ["illegal", *["undecided"] * world.airbases])
    if completable:
        assert (
            setup.counts()
            <= api.generate(scenario, keep=setup, nations=world.nation, seed=1).first().counts()
        )


@seeded(15)
@given(st.data())
def test_asking_for_too_many_setups_gives_every_one_once(data):
    world = WORLDS[0]
    scenario = scenario_of(world.toml + data.draw(house_rules(world)) + _NO_AIRBORNE_CHOICE)
    expected = {frozenset(counts.items()) for counts in legal_setups(world, scenario)}
    result = api.generate(scenario, nations=world.nation, count=1000, seed=3)
    assert (result.verdict == "legal") == bool(expected)
    if expected:
        found = [frozenset(sheet.counts().items()) for sheet in result]
        assert len(found) == len(expected)
        assert set(found) == expected
        assert f"Only {len(expected)} different" in result.notes[-1]


_NO_AIRBORNE_CHOICE = (
    '[[rule]]\nid = "drop"\nunits = "airborne"\nnations = "Germany"\nplaces = "J36"\nmin = 1\n'
)


def _is_met_by_some_setup(world, scenario, rule_ids):
    """By brute force, with only the named rules."""
    rules = tuple(rule for rule in scenario.rules if rule.id in rule_ids)
    evaluator = Evaluator(compile_rules(replace(scenario, rules=rules), [world.nation]))
    return any(map(evaluator.is_legal, _loose_setups(world, "forces" in rule_ids)))


def _loose_setups(world, with_forces):
    """Every setup on the open places and the closed one; without the forces, also with other counters."""
    units = scenario_of(world.toml).forces[world.nation].at_start
    sizes = [units] if with_forces else [dict(zip(units, counts, strict=True)) for counts in _SIZES]
    for size in sizes:
        yield from arrangements(world.nation, size, (*world.places, world.closed))


_SIZES = [(large, small) for large in range(5) for small in range(5) if large + small <= 4]


@seeded(40)
@given(st.data())
def test_a_conflict_clashes_and_has_no_rule_to_spare(data):
    world = WORLDS[2]
    # A share would follow the larger army of a witness.
    scenario = scenario_of(world.toml + data.draw(house_rules(world, most=4, shares=False)))
    result = api.generate(scenario, nations=world.nation, seed=0)
    assert (result.verdict == "legal") == bool(legal_setups(world, scenario))
    conflict = {finding.rule for finding in result.conflict}
    if conflict:
        assert not _is_met_by_some_setup(world, scenario, conflict)
        for spared in conflict:
            rest = conflict - {spared}
            # Without the forces, a witness may need more counters than brute force lists.
            assert _is_met_by_some_setup(world, scenario, rest) or (
                "forces" not in rest and _has_witness(scenario, rest)
            )


def _has_witness(scenario, rule_ids):
    """The solver offers a setup from a far larger army, and the evaluator judges it."""
    plenty = "20 x 3-2 infantry, 20 x 2-2 infantry, 20 x 1-2 infantry"
    rich = scenario_of(f'[forces.india]\nat_start = ""\nallowable = "{plenty}"', "moment=turn-end")
    rules = tuple(replace(rule, when=()) for rule in scenario.rules if rule.id in rule_ids)
    sheet = api.fix(
        Setup(headings=("India",)),
        replace(rich, rules=(*rules, *(r for r in rich.rules if r.id == "forces"))),
    ).setup
    judge = Evaluator(compile_rules(replace(scenario, rules=rules), ["India"]))
    return sheet is not None and judge.is_legal(sheet.counts())
