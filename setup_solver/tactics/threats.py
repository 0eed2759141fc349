"""What the attackers can do to a setup in their first turn."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

from setup_solver.game.outbreak import Attack
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.tactics.odds.battleground import Battleground
from setup_solver.tactics.odds.caveats import caveats
from setup_solver.tactics.odds.direct import direct_attack, walk_in
from setup_solver.tactics.odds.exploitation import Exploitation
from setup_solver.tactics.odds.situation import Situation
from setup_solver.tactics.odds.threat import Threat
from setup_solver.tactics.war import War


@dataclass(frozen=True)
class Threats:
    """Each mapping goes by hex id, with the highest odds first."""

    attacks: tuple[Attack, ...]
    # The best direct attack on each defended hex that can be attacked.
    hexes: Mapping[str, Threat]
    # The best attack after a breakthrough, on each defended capital and objective.
    exploitation: Mapping[str, Threat]
    # The defenders' empty cities that a unit can walk into.
    open: Mapping[str, Threat]
    # The empty capitals and objectives that only exploiting armor gets into.
    open_to_exploitation: Mapping[str, Threat]
    # The defenders' own capitals; and those with the other objectives and any hexes asked about.
    capitals: tuple[str, ...]
    prizes: tuple[str, ...]
    # What this sheet and scenario leave unsure or out.
    notes: tuple[str, ...]

    def on(self, name: str) -> Threat | None:
        """The worst that can happen to a hex; a direct attack, if exploitation gives no more."""
        kinds = (self.open, self.open_to_exploitation, self.hexes, self.exploitation)
        return strongest(kind.get(name) for kind in kinds)


def strongest(threats: Iterable[Threat | None]) -> Threat | None:
    return max(filter(None, threats), key=lambda each: each.odds, default=None)


def threat_to(situation: Situation, target: str) -> Threat | None:
    """The better of a direct attack and exploitation."""
    if not situation.factors[target]:
        return walk_in(situation, target) or Exploitation(situation).best(target)
    return strongest([direct_attack(situation, target), Exploitation(situation).best(target)])


def find_threats(
    setup: Setup, scenario: Scenario, attacks: Sequence[Attack] | None = None, targets: Sequence[str] = ()
) -> Threats:
    """Each attack is judged alone, and a hex keeps its highest odds. By default, those of the opening.

    `targets` are further hexes to treat as objectives.
    """
    war, counts = War(scenario), setup.counts()
    attacks = war.attacks if attacks is None else tuple(attacks)
    situations = [Situation(Battleground(scenario, each, war), counts) for each in attacks]
    direct, exploiting, walking, driving = (list[Threat | None]() for _ in range(4))
    prizes: dict[str, None] = {}
    for situation in situations:
        ground, exploitation = situation.ground, Exploitation(situation)
        reached = reduce(or_, (each.reach for each in situation.movers), 0)
        exposed = ground.grid.beside(reached) & ground.grid.mask(situation.defended)
        direct += (direct_attack(situation, name) for name in ground.grid.names(exposed))
        entered = ground.grid.names(reached & ground.defended_land & situation.movement.passable)
        walking += (
            walk_in(situation, name)
            for name in entered
            if ground.terrain.hexes[name].cities or name in targets
        )
        abroad = {*ground.terrain.objectives, *ground.terrain.capitals.values()} & situation.defended.keys()
        own = (
            name
            for name in targets
            if name in situation.defended or ground.grid.bit[name] & ground.defended_land
        )
        for name in dict.fromkeys((*ground.prizes, *sorted(abroad), *own)):
            prizes[name] = None
            if name in situation.defended:
                exploiting.append(exploitation.best(name))
            elif not situation.factors[name] and not ground.grid.bit[name] & reached:
                driving.append(exploitation.best(name))
    hexes, exploited, walked, driven = map(_by_hex, (direct, exploiting, walking, driving))
    driven = {name: each for name, each in driven.items() if name not in walked}
    notes = caveats(setup, situations, [*hexes.values(), *exploited.values()])
    capitals = tuple(dict.fromkeys(name for each in situations for name in each.ground.capitals))
    return Threats(tuple(attacks), hexes, exploited, walked, driven, capitals, tuple(prizes), tuple(notes))


def _by_hex(threats: Iterable[Threat | None]) -> dict[str, Threat]:
    found: dict[str, Threat] = {}
    for each in sorted(filter(None, threats), key=lambda each: -each.odds):
        found.setdefault(each.hex, each)
    return found
