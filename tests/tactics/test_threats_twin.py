"""The fast search finds what trying everything finds, and the attacks that it names can be made."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from setup_solver import load_scenario
from setup_solver.game.outbreak import Attack
from setup_solver.game.setup import Position, Setup
from setup_solver.game.units import Unit
from setup_solver.tactics.threats import find_threats
from tests.tactics.slow_twin import Twin

AAF = Unit("AAF")
EAST = ["control.Central Poland=Germany", "control.Danzig Corridor=Germany", "control.Eastern Poland=Russia"]
# The defender, a hex that it holds, and settings.
WARS = [
    ("Poland", "M35", []),
    ("Poland", "P33", ["combat.air_range=2", "combat.air_support=1"]),
    ("Poland", "M35", ["combat.units_per_hex=1", "combat.breakthrough_percent=150"]),
    ("France", "P24", []),
    ("France", "Q23", ["combat.maginot_line=3", "combat.air_range=2"]),
    ("Russia", "L38", EAST),
    ("Russia", "P35", [*EAST, "combat.air_range=3"]),
    ("Denmark", "I31", []),
]


def hexes_of(scenario, name):
    return {
        row.name
        for row in scenario.terrain.hexes.values()
        if scenario.control[row.area] == name or (row.country == name and name in ("Poland", "Denmark"))
    }


def random_position(rng, scenario, defender, target):
    def near(names, within):
        return sorted(each for each in names if scenario.terrain.distance(each, target) <= within)

    counts = Counter()
    held = near(hexes_of(scenario, defender), 2)
    for name in [target] * (rng.random() < 0.85) + rng.sample(held, rng.randint(len(held) // 3, len(held))):
        unit = rng.choice(
            [Unit("infantry", 1)] * 4 + [Unit("infantry", 2), Unit("armor", 2), Unit("replacement")]
        )
        counts[Position(rng.choice([defender] * 12 + ["Sweden"]), unit, name)] += 1
    free = set(near(hexes_of(scenario, "Germany"), 4)) or set(near(hexes_of(scenario, "Germany"), 6))
    for _ in range(rng.randint(2, 5)):
        unit = rng.choice([Unit("armor", 4), Unit("armor", 4), Unit("armor", 2), Unit("infantry", 3)])
        counts[Position("Germany", unit, rng.choice(sorted(free)))] += 1
    for nation, most in (("Germany", 4), ("Germany", 4), (defender, 2), (defender, 1)):
        counts[Position(nation, AAF, rng.choice(near(scenario.terrain.hexes, 5)))] += rng.randint(0, most)
    return Setup.from_counts(counts)


def assert_can_be_made(threat, twin, setup):
    used = Counter()
    for step in filter(None, (threat.breakthrough, threat)):
        ground = [each for each in step.units if each.unit != AAF]
        for each in step.units:
            used[Position(each.nation, each.unit, each.place)] += each.counters
        air = [each for each in step.units if each.unit == AAF]
        assert all(twin.in_range([each.place], step.hex) for each in air)
        assert step.attack == step.ground + sum(each.counters for each in air) - step.cancelled
        stacks = Counter(each.attacks_from for each in ground for _ in range(each.counters))
        assert max(stacks.values()) <= twin.model.units_per_hex
        assert set(stacks) <= set(twin.touching(step.hex))
        regular = step is not threat or not threat.breakthrough
        with_armor = any(each.unit.type == "armor" for each in ground)
        assert step.defense == twin.defense(step.hex, stacks, regular and with_armor)
        for each in ground if regular else ():
            assert each.attacks_from in twin.moves(each.place, 6 if each.unit.type == "armor" else 3)
    assert not used - setup.counts()


def exact(threat):
    return threat and Fraction(threat.attack, threat.defense)


def compare(seed):
    defender, target, settings = WARS[seed % len(WARS)]
    scenario = load_scenario("classic-1939", settings)
    setup = random_position(random.Random(seed), scenario, defender, target)
    ours, theirs = hexes_of(scenario, "Germany"), hexes_of(scenario, defender)
    twin = Twin(scenario, setup, defender, ours | theirs, theirs, defender == "Russia", ours)
    found = find_threats(setup, scenario, [Attack(("Germany",), (defender,), "")], [target])

    direct = {name: odds for name in twin.defended if (odds := twin.direct(name))}
    assert {name: exact(each) for name, each in found.hexes.items()} == direct
    walked = set().union(*twin.reach) & theirs
    assert set(found.open) == {
        name for name in walked if scenario.terrain.hexes[name].cities or name == target
    }
    if target in twin.defended:
        assert exact(found.exploitation.get(target)) == twin.exploitation(target)
    elif target not in twin.blocked | walked:
        assert (target in found.open_to_exploitation) == bool(twin.exploitation(target))
    for threat in (*found.hexes.values(), *found.exploitation.values()):
        assert_can_be_made(threat, twin, setup)
    return found.exploitation.get(target)


@pytest.mark.parametrize("first", range(0, 48, 24))
def test_the_search_agrees_with_trying_everything(first):
    exploited = [each for seed in range(first, first + 24) if (each := compare(seed))]
    assert any(each.breakthrough.defense for each in exploited)
