"""The best direct attack on a hex."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from setup_solver.tactics.odds.lineup import Candidate, factors, fitting, lined_up
from setup_solver.tactics.odds.situation import Mover, Situation
from setup_solver.tactics.odds.threat import Threat, engaged, first_of


def candidates(situation: Situation, target: str, movers: Iterable[Mover]) -> list[Candidate]:
    """The units that can get next to the target, each with those hexes, the lowest bonus first."""
    ground, bit = situation.ground, situation.ground.grid.bit
    approaches = ground.approaches(target)
    ring = ground.grid.mask(approaches)
    return [
        (mover, tuple(name for name in approaches if bit[name] & reached))
        for mover in movers
        if (reached := mover.reach & ring)
    ]


def attack_by(
    situation: Situation,
    target: str,
    chosen: Sequence[Candidate],
    air: Mapping[tuple[str, str], int],
    cover: int,
    by_surprise: bool,
) -> Threat:
    """These units, from the best side that any can reach, with as much of the air as counts."""
    ground, strength = situation.ground, factors(chosen)
    approaches = ground.approaches(target)
    easiest = min((options[0] for _, options in chosen), key=approaches.__getitem__)
    attack = ground.with_air(strength, sum(air.values()) - cover)
    cancelled = cover if attack > strength else 0
    nearest_first = [
        (mover, tuple(sorted(options, key=lambda name: ground.terrain.distance(mover.start, name))))
        for mover, options in chosen
    ]
    lineup = lined_up(nearest_first, ground.model.units_per_hex, [easiest])
    units = engaged(lineup, first_of(air, attack - strength + cancelled))
    defense = situation.defense(target, approaches[easiest], by_surprise)
    return Threat(target, attack, defense, units, situation.factors[target], cancelled)


def direct_attack(situation: Situation, target: str) -> Threat | None:
    """None if no unit can get next to the hex."""
    able = candidates(situation, target, situation.movers)
    if not able:
        return None
    per_hex = situation.ground.model.units_per_hex
    choices = [fitting(able, per_hex)]
    armor = [each for each in able if each[0].is_armor]
    if situation.surprised[target] and armor and not _has_armor(choices[0]):
        # Weak armor may be worth more than the infantry whose place it takes.
        choices += [fitting([one, *(each for each in able if each is not one)], per_hex) for one in armor]
    air, cover = situation.air_on(target), sum(situation.cover_of(target).values())
    attacks = (attack_by(situation, target, each, air, cover, _has_armor(each)) for each in choices)
    return max(attacks, key=lambda each: each.attack / each.defense)


def _has_armor(chosen: Iterable[Candidate]) -> bool:
    return any(mover.is_armor for mover, _ in chosen)


def walk_in(situation: Situation, target: str) -> Threat | None:
    """The move of the nearest unit into an empty hex, if any can get there."""
    ground = situation.ground
    able = (each for each in situation.movers if each.reach & ground.grid.bit[target])
    mover = min(able, key=lambda each: ground.terrain.distance(each.start, target), default=None)
    return mover and Threat(target, mover.unit.factor, 0, engaged([(mover, target)], {}))
