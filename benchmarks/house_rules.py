"""A scenario with many invented house rules, each on the surroundings of a city."""

from __future__ import annotations

from random import Random

from benchmarks.cases import HISTORICAL, SEED
from setup_solver import api
from setup_solver.rules.regions import Atlas

_NATIONS = ("Germany", "Italy", "France", "Russia", "Britain", "Poland")


def with_house_rules(count: int) -> str:
    """As TOML. Every fourth rule is a small minimum, and the others are maximums."""
    scenario, random = api.load_scenario(HISTORICAL), Random(SEED)
    board, atlas = scenario.board, Atlas(scenario, scenario.board)
    parts = [f'extends = "{HISTORICAL}"\n']
    for number in range(count):
        nation = random.choice(_NATIONS)
        hexes = board.spots_in(atlas.territory(nation).certain & board.kind_masks["hex"])
        city = random.choice([spot.name for spot in hexes if spot.cities])
        units, limit = random.choice(["ground", "air", "infantry"]), f"max = {random.randint(14, 30)}"
        if number % 4 == 0:
            units, limit = "ground", "min = 1"
        parts.append(
            f'[[rule]]\nid = "house-{number}"\nnations = "{nation}"\nunits = "{units}"\nmeasure = "factors"\n'
            f'near = {{ places = "{city}", within = {random.randint(2, 4)} }}\n{limit}\n'
        )
    return "".join(parts)
