"""The report's proofs against a listing of every setup of one small country."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product
from random import Random

import pytest

from setup_solver import balance, unit_range
from setup_solver.game.setup import Position, Setup
from setup_solver.game.units import Unit
from setup_solver.rules.compile import compile_rules
from setup_solver.rules.evaluate import Evaluator
from setup_solver.rules.regions import Atlas
from tests.support import scenario_of

LARGE, SMALL = Unit("infantry", 2), Unit("infantry", 1)
ARMY = {LARGE: 2, SMALL: 3}
FORCES = '[forces.Belgium]\nat_start = "2 x 2-3 infantry, 3 x 1-3 infantry"\n'
SELECTORS = {"infantry": (LARGE, SMALL), "2-3 infantry": (LARGE,), "1-3 infantry": (SMALL,)}
BOARD = scenario_of().board
TERRITORY = Atlas(scenario_of(), BOARD).territory("Belgium")
HEXES = [spot.name for spot in BOARD.spots_in(TERRITORY.certain)]
# A unit on a disputed hex is never certainly legal, but may be.
DISPUTED = [spot.name for spot in BOARD.spots_in(TERRITORY.possible & ~TERRITORY.certain)]
SEEDS = range(14)


def amount(counts, rule):
    return sum(
        number * (unit.factor if rule["measure"] == "factors" else 1)
        for (_, unit, place), number in counts.items()
        if unit in SELECTORS[rule["unit"]] and place in rule["places"]
    )


def random_rule(random, number):
    return {
        "id": f"r{number}",
        "unit": random.choice(list(SELECTORS)),
        "places": random.sample(HEXES, random.randint(1, 3)),
        "measure": random.choice(["units", "factors"]),
        "side": random.choice(["min", "max"]),
        "bound": random.randint(1, 3),
    }


def rule_toml(rule):
    keys = f'nations = ["Belgium"]\nunits = ["{rule["unit"]}"]\nplaces = {rule["places"]}\n'
    limit = f'measure = "{rule["measure"]}"\n{rule["side"]} = {rule["bound"]}\n'
    return f'[[rule]]\nid = "{rule["id"]}"\n{keys}{limit}'


def margin(counts, rule):
    return (amount(counts, rule) - rule["bound"]) * (1 if rule["side"] == "min" else -1)


@cache
def setups():
    """Every way to place the army that the rulebook may allow, and whether it certainly does."""
    evaluator, found = Evaluator(compile_rules(scenario_of(FORCES), ["Belgium"])), []
    ways = [combinations_with_replacement(HEXES + DISPUTED, count) for count in ARMY.values()]
    for choice in product(*ways):
        placed = zip(ARMY, choice, strict=True)
        counts = Counter(Position("Belgium", unit, place) for unit, places in placed for place in places)
        verdict = evaluator.report(Setup.from_counts(counts)).verdict
        found += [(counts, verdict == "legal")] * (verdict != "illegal")
    return found


def meeting(rules, certainly=False):
    return [
        counts
        for counts, certain in setups()
        if (certain or not certainly) and all(margin(counts, rule) >= 0 for rule in rules)
    ]


@cache
def case(seed):
    random = Random(seed)
    *rules, question = (random_rule(random, number) for number in range(5))
    scenario = scenario_of(FORCES + "".join(map(rule_toml, rules)))
    return rules, question, scenario, balance(scenario)


def feasible_cases():
    return [case(seed) for seed in SEEDS if meeting(case(seed)[0], certainly=True)]


@pytest.mark.parametrize("seed", SEEDS)
def test_feasibility(seed):
    rules, _, _, result = case(seed)
    assert result.feasible == (True if meeting(rules, certainly=True) else None if meeting(rules) else False)


def test_redundancy():
    seen = Counter()
    for rules, _, _, result in feasible_cases():
        for rule in rules:
            others = [each for each in rules if each is not rule]
            redundant = all(margin(counts, rule) >= 0 for counts in meeting(others))
            assert (rule["id"] in result.redundant) == redundant, rules
            seen[redundant] += 1
    assert min(seen[True], seen[False]) >= 5


def test_slack():
    for rules, _, _, result in feasible_cases():
        slacks = {each.rule.id: each.slack for each in result.study.rules}
        for rule in rules:
            assert slacks[rule["id"]] == max(margin(counts, rule) for counts in meeting(rules)), rules


def test_ranges_and_the_setups_that_show_them():
    for rules, question, scenario, _ in feasible_cases():
        chosen = {"units": question["unit"], "places": question["places"], "measure": question["measure"]}
        found = unit_range(scenario, nations="Belgium", **chosen)
        certain = [amount(counts, question) for counts in meeting(rules, certainly=True)]
        possible = [amount(counts, question) for counts in meeting(rules)]
        assert (found.min, found.max) == (min(certain), max(certain))
        assert (found.least_possible, found.most_possible) == (min(possible), max(possible))
        for value, sheet in ((found.min, found.min_setup), (found.max, found.max_setup)):
            own = Counter({key: number for key, number in sheet.counts().items() if key.nation == "Belgium"})
            assert own in meeting(rules, certainly=True)
            assert amount(own, question) == value


def test_what_is_tied_down():
    for rules, _, _, result in feasible_cases():
        minimums = [rule for rule in rules if rule["side"] == "min"]
        parts = (
            dict(zip(counts, numbers, strict=True))
            for counts in meeting(rules, certainly=True)
            for numbers in product(*(range(number + 1) for number in counts.values()))
        )
        cheapest = min(
            sum(key.unit.factor * number for key, number in part.items())
            for part in parts
            if all(margin(part, rule) >= 0 for rule in minimums)
        )
        assert result.to_json()["nations"]["Belgium"]["tied"]["brps"] == cheapest


def test_places_out_of_reach():
    for rules, _, _, result in feasible_cases():
        barred = [each for each in result.study.unreachable if each.nation == "Belgium"]
        for unit, name in ((LARGE, "2-3 infantry"), (SMALL, "1-3 infantry")):
            reached = {key.place for counts in meeting(rules) for key in counts if key.unit == unit}
            listed = {place.split()[0] for each in barred if name in each.units for place in each.never}
            assert listed == set(HEXES) - reached
