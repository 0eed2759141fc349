"""Solving over force-pool choices, against a list of every setup that any choice allows.

Two Italian infantry units give eight factors, in any counters (GS 4.43A). The list is made from that alone.
"""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product
from random import Random

import pytest

import setup_solver as api
from setup_solver.game.setup import Position, Setup
from setup_solver.game.units import Unit
from tests.solver.small import counters_between
from tests.support import scenario_of, setup_of

HEXES = ("Rome", "Milan", "Naples")
FACTORS = 8
ITALY = f"""
[gathering_storm.italy]
mobilizations = 6
shipyards = 2
armor = {{ active = 1, reserve = 3 }}
infantry = {{ active = 2, reserve = 2 }}
air = {{ active = 3, reserve = 1 }}
replacements = 0
launched = ""

[[rule]]
id = "few-hexes"
nations = "Italy"
units = "infantry"
places = {list(HEXES)}
outside = true
max = 0
"""
REST = "Italy\n  Turin: 2-5 armor, 4 AAF\n  Taranto: CA12, DD9\n"
SELECTORS = {"infantry": (1, 2, 3), "1-3 infantry": (1,), "2-3 infantry": (2,), "3-3 infantry": (3,)}
SEEDS = range(12)


def hex_of(city):
    return scenario_of().board.find(city).name


@cache
def armies():
    """Every way to stand eight factors on the hexes, two counters at most in each."""
    stacks = [stack for size in range(3) for stack in combinations_with_replacement((1, 2, 3), size)]
    ways = (way for way in product(stacks, repeat=len(HEXES)) if sum(map(sum, way)) == FACTORS)
    return [
        Counter(
            Position("Italy", Unit("infantry", n), hex_of(city))
            for city, stack in zip(HEXES, way, strict=True)
            for n in stack
        )
        for way in ways
    ]


def amount(army, rule):
    places = list(map(hex_of, rule["places"]))
    return sum(
        n for (_, unit, at), n in army.items() if at in places and unit.factor in SELECTORS[rule["units"]]
    )


def meets(army, rule):
    return rule.get("min", 0) <= amount(army, rule) <= rule.get("max", FACTORS)


@cache
def case(seed):
    random = Random(seed)
    *rules, question = (
        {
            "id": f"r{number}",
            "nations": "Italy",
            "units": random.choice(list(SELECTORS)),
            "places": random.sample(HEXES, random.randint(1, 3)),
            random.choice(["min", "max"]): random.randint(1, 2),
        }
        for number in range(4)
    )
    tables = ("[[rule]]\n" + "".join(f"{key} = {value!r}\n" for key, value in each.items()) for each in rules)
    legal = [army for army in armies() if all(meets(army, rule) for rule in rules)]
    return scenario_of(ITALY + "".join(tables)), rules, question, legal


def infantry(setup):
    return Counter(
        {at: n for at, n in setup.counts().items() if at.nation == "Italy" and at.unit.type == "infantry"}
    )


def sheet_with(army, scenario):
    return Setup.from_counts(setup_of(REST, scenario).counts() + army)


def random_army(random, most):
    counters = range(random.randint(1, most))
    return Counter(
        Position("Italy", Unit("infantry", random.randint(1, 3)), hex_of(random.choice(HEXES)))
        for _ in counters
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_a_check_accepts_just_the_listed_setups(seed):
    scenario, _, _, legal = case(seed)
    random = Random(seed)
    for army in (*random.sample(armies(), 4), random_army(random, 5), *legal[:1]):
        assert api.check(sheet_with(army, scenario), scenario).verdict == (
            "legal" if army in legal else "illegal"
        )


@pytest.mark.parametrize("seed", SEEDS)
def test_a_fix_is_the_cheapest_over_all_mixes(seed):
    scenario, _, _, legal = case(seed)
    random = Random(seed)
    for army in (random_army(random, 6) for _ in range(3)):
        result = api.fix(sheet_with(army, scenario), scenario)
        assert result.cost == min((counters_between(army, each) for each in legal), default=None)
        assert infantry(result.setup) in legal if legal else result.verdict == "illegal"


@pytest.mark.parametrize("seed", SEEDS)
def test_half_a_sheet_is_completed_with_whatever_mix_it_needs(seed):
    scenario, _, _, legal = case(seed)
    army = random_army(Random(seed), 3)
    completable, keep = any(army <= each for each in legal), Setup.from_counts(army)
    result = api.generate(scenario, nations="Italy", keep=keep, seed=seed)
    assert (
        api.check(keep, scenario, partial=True).verdict
        == result.verdict
        == ("legal" if completable else "illegal")
    )
    if completable:
        assert army <= infantry(result.first())
        assert infantry(result.first()) in legal


@pytest.mark.parametrize("seed", SEEDS)
def test_a_range_covers_every_mix(seed):
    scenario, _, question, legal = case(seed)
    found = api.unit_range(scenario, nations="Italy", units=question["units"], places=question["places"])
    amounts = [amount(army, question) for army in legal]
    assert (found.min, found.max) == (min(amounts, default=None), max(amounts, default=None))


@pytest.mark.parametrize("seed", [seed for seed in SEEDS[:5] if case(seed)[3]])
def test_a_rule_is_redundant_only_if_no_mix_breaks_it(seed):
    scenario, rules, _, _ = case(seed)
    redundant = api.balance(scenario).redundant
    for rule in rules:
        others = [army for army in armies() if all(meets(army, each) for each in rules if each is not rule)]
        assert (rule["id"] in redundant) == all(meets(army, rule) for army in others)


def test_the_usual_pool_is_kept_where_the_rules_allow():
    scenario = scenario_of(ITALY)
    for sheet in api.generate(scenario, nations="Italy", count=5, seed=1):
        placed = {unit: n for unit, n in sheet.units_of("Italy").items() if not unit.info.installation}
        assert placed == scenario.forces["Italy"].at_start
