"""Where armor stands: massed where it can strike, or as a reserve behind the front."""

from __future__ import annotations

from itertools import islice

from setup_solver.game.places import bits_of
from setup_solver.tactics.habits.muster import ARMOR, Muster, draw
from setup_solver.tactics.habits.stance import Sector, Stance

# A reserve is this many times likelier to gather opposite the enemy's armor.
_ANSWERING = 30
_OPPOSITE_WITHIN = 4
# And so much likelier near the enemy's own land than behind a neutral's.
_NEAR_THE_ENEMY, _NEAR_WITHIN = 40, 4
_WIDEST_GROUP, _LOOSE = 4, 0.5
# A larger reserve forms two groups.
_ONE_GROUP = 4


def mass_armor(stance: Stance, muster: Muster, layers: tuple[int, ...], most: int) -> None:
    """Fill the first layers of hexes sooner than the later."""
    settings = stance.survey.weights["armor"]
    together = max(settings["together"], 1) / 100
    weights: dict[int, float] = {}
    for depth, layer in enumerate(filter(None, (each & stance.usable & ~stance.no_armor for each in layers))):
        # A tight group goes no deeper than gives each unit a hex of its own.
        if len(weights) >= most and together < _LOOSE:
            break
        weights |= dict.fromkeys(bits_of(layer), together**depth)
    muster.spread(ARMOR, weights, most, settings["stacking"] / 100)


def gather_reserves(stance: Stance, muster: Muster) -> list[int]:
    """Share the armor among the main sectors, and a home that has none. Returns each group's hex."""
    # Only a major power sends armor overseas.
    home = -1 if stance.is_major(stance.nation) else stance.masses[0]
    sectors: list[Sector | None] = [each for each in stance.main_sectors if each.mass & home]
    muster.random.shuffle(sectors)
    if not any(sector.at_war for sector in stance.main_sectors):
        del sectors[1:]
    if stance.capital and not (sectors and stance.has_front_at_home):
        sectors[1:] = [None]
    elif len(sectors) == 1 and muster.left(ARMOR, stance.usable) > _ONE_GROUP:
        sectors *= 2
    rallies = []
    for index, sector in enumerate(sectors[:2]):
        if rally := _rally(stance, muster, sector):
            ground = (sector.mass & ~(sector.depths[0] * sector.threatened)) if sector else stance.masses[0]
            layers = islice(stance.survey.layers(rally, ground), _WIDEST_GROUP)
            share = -(-muster.left(ARMOR, ground) // (len(sectors[:2]) - index))
            mass_armor(stance, muster, (rally, *layers), share)
            rallies.append(rally)
    return rallies


def _rally(stance: Stance, muster: Muster, sector: Sector | None) -> int:
    """Behind a border that may be attacked; on or behind a quiet one; or near the capital."""
    survey = stance.survey
    if sector is None:
        hexes = survey.within(stance.capital, 2) & stance.masses[0]
    else:
        hexes = sum(sector.depths[sector.needs_line : 3]) or sector.depths[0]
    weights = stance.appeal(hexes & ~stance.no_armor)
    if not weights:
        return 0
    enemy = muster.field.armor_of(sector.enemies) if sector else 0
    opposite = survey.near(enemy, _OPPOSITE_WITHIN)
    prized = survey.within(sector.land if sector else stance.capital, _NEAR_WITHIN)
    for bit in weights:
        weights[bit] *= (_ANSWERING if opposite >> bit & 1 else 1) * (
            _NEAR_THE_ENEMY if prized >> bit & 1 else 1
        )
    return 1 << draw(muster.random, weights)
