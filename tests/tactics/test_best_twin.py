"""On a few hexes, the search for the best setups finds what listing every legal setup finds."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations_with_replacement, product

import pytest

from setup_solver import generate
from setup_solver.game.outbreak import Attack
from setup_solver.game.setup import Position, Setup
from setup_solver.game.units import Unit
from setup_solver.rules.compile import compile_rules
from setup_solver.rules.evaluate import evaluator_for
from setup_solver.tactics.odds.battleground import Battleground
from setup_solver.tactics.odds.situation import Situation
from setup_solver.tactics.threats import threat_to
from tests.support import scenario_of

EAST = '[control]\n"Central Poland" = "Germany"\n"Danzig Corridor" = "Germany"\n"Eastern Poland" = "Russia"\n'
# The defender, the target, each side's hexes and bases, and what the scenario changes.
WARS = [
    ("Poland", "M35", "K35 K36 L33 M32 N32", "J36 O32 K33", "L35 L36 M34 M36 N34 N35 M33 L34", "M35 P33", ""),
    ("Poland", "P33", "O32 P31 Q32 Q33 N31", "O32 P29 N29", "O33 O34 P32 P34 N33 N34", "P33 M35 P35", ""),
    ("Russia", "L38", "K36 L36 M36 N35 M35", "M35 J36 P33", "K38 L37 M37 M38 K39 L39", "J39 K40", EAST),
]
WALLS = {"M35": "L35 L36 M34 M36 N34 N35", "P33": "O33 O34 P32 P34", "L38": ""}
ARMIES = [
    "2 x 4-6 armor, 2-6 armor",
    "2 x 4-6 armor, 3-3 infantry",
    "3 x 4-6 armor",
    "4-6 armor, 2-6 armor, 1-3 infantry",
]
DEFENSES = ["2 x 1-3 infantry", "2-3 infantry, 1-3 infantry", "3 x 1-3 infantry", "2-5 armor, 1-3 infantry"]
# In the last three, the best reply is an exploitation.
SEEDS = [0, 1, 2, 6, 18, 24]


def confined(nation, army, hexes, air, bases, wall=()):
    rule = '[[rule]]\nid = "{}"\nnations = ["{}"]\nunits = {}\nplaces = {}\nmeasure = "units"\nmin = {}\n'
    counters = sum(int(each.split(" x ")[0]) if " x " in each else 1 for each in army.split(", "))
    forces = ", ".join([army, *[f"{air} AAF"] * bool(air), *["replacement"] * len(wall)])
    text = f'[forces.{nation.lower()}]\nat_start = "{forces}"\n'
    text += rule.format(
        f"{nation}-ground".lower(),
        nation,
        sorted({each.split()[-1] for each in army.split(", ")}),
        hexes,
        counters,
    )
    return text + rule.format(f"{nation}-air".lower(), nation, ["air"], bases, air) * bool(air)


def legal_setups(scenario, nation, hexes, bases, wall):
    options = [
        [
            Counter(Position(nation, unit, place) for place in each)
            for each in combinations_with_replacement(hexes if unit.branch == "ground" else bases, number)
        ]
        for unit, number in scenario.forces[nation].at_start.items()
        if unit.type != "replacement"
    ]
    every = (sum(choice, wall) for choice in product(*options))
    return list(filter(evaluator_for(compile_rules(scenario, [nation])).is_legal, every))


class SmallWar:
    def __init__(self, seed):
        rng = random.Random(seed)
        self.defender, self.target, *places, extra = WARS[seed % len(WARS)]
        own, bases, held, cover = (each.split() for each in places)
        own, bases, cover = rng.sample(own, 2), rng.sample(bases, 2), rng.sample(cover, 2)
        held = [self.target, *rng.sample(held, 3)]
        # Kept replacements round the target, so that it often takes exploitation to get at it.
        ring = WALLS[self.target].split()
        wall = rng.sample(ring, rng.randint(min(3, len(ring)), len(ring)))
        self.wall = Counter(Position(self.defender, Unit("replacement"), name) for name in wall)
        combat = {"air_range": rng.choice([2, 3, 4]), "air_support": rng.choice([1, 3])}
        combat |= {"units_per_hex": rng.choice([1, 2, 2]), "zoc_cost": rng.choice([2, 4])}
        scenario = scenario_of(
            extra
            + "[combat]\n"
            + "".join(f"{key} = {value}\n" for key, value in combat.items())
            + confined("Germany", rng.choice(ARMIES), own, rng.choice([0, 2, 3]), bases)
            + confined(self.defender, rng.choice(DEFENSES), held, rng.choice([0, 1]), cover, wall)
        )
        rules = (
            each
            for each in scenario.rules
            if not (each.origin and each.min and "Russia" in each.selection.nations)
        )
        self.scenario = scenario = replace(scenario, rules=tuple(rules))
        self.ground = Battleground(scenario, Attack(("Germany",), (self.defender,), "a test"))
        self.attacks = legal_setups(scenario, "Germany", own, bases, Counter())
        self.defenses = legal_setups(scenario, self.defender, held, cover, self.wall)

    def odds(self, counts):
        threat = threat_to(Situation(self.ground, counts), self.target)
        return threat.odds if threat else 0

    def best_reply(self, defense):
        return max(self.odds(defense | attack) for attack in self.attacks)

    def best(self, nation, keep=None):
        sides = {"attackers": "Germany", "defenders": self.defender, "target": self.target}
        keep = Setup.from_counts(self.wall | Counter(keep))
        return generate(self.scenario, nations=nation, keep=keep, best=True, seed=1, **sides)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_best_reply_is_the_best_of_all_legal_attacks(seed):
    war = SmallWar(seed)
    defense = random.Random(seed).choice(war.defenses)
    found = war.best("Germany", defense)
    assert found.optimal
    assert found.best[0].odds == war.best_reply(defense) == war.odds(found.first().counts())


@pytest.mark.parametrize("seed", SEEDS)
def test_the_best_defense_is_the_best_of_all_against_every_reply(seed):
    war = SmallWar(seed)
    found = war.best(war.defender)
    odds = found.best[0].odds
    assert found.optimal
    assert odds == war.best_reply(found.first().counts())
    assert all(any(war.odds(defense | attack) >= odds for attack in war.attacks) for defense in war.defenses)


@pytest.mark.parametrize("seed", [1, 2, 42])
def test_the_best_defense_against_a_kept_attack(seed):
    war = SmallWar(seed)
    attack = random.Random(seed).choice(war.attacks)
    found = war.best(war.defender, attack)
    assert found.optimal
    assert found.best[0].odds == min(war.odds(attack | defense) for defense in war.defenses)
    assert attack <= found.first().counts()
