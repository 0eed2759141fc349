"""Whose setup is made the best, against whom, and for which hex."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from setup_solver.game.outbreak import Attack
from setup_solver.game.scenario import Scenario
from setup_solver.tactics.best.outcome import ATTACKER, DEFENDER
from setup_solver.tactics.odds.battleground import Battleground
from setup_solver.tactics.war import War


@dataclass(frozen=True, eq=False)
class Contest:
    """One attack of the first turn, of which some nations' setups are to be the best."""

    ground: Battleground
    # The target, and then the other objectives, the nearest to it first.
    targets: tuple[str, ...]
    # Those of each side whose setup is searched for.
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]


def contest_of(
    ground: Battleground, target: str, attackers: Sequence[str], defenders: Sequence[str]
) -> Contest:
    others = sorted(
        set(ground.prizes) - {target}, key=lambda name: (ground.terrain.distance(name, target), name)
    )
    return Contest(ground, (target, *others), tuple(attackers), tuple(defenders))


def _target(ground: Battleground, defenders: Sequence[str], war: War) -> str | None:
    """The capital of the first of these defenders that has one; failing that, any other prize."""
    own = (name for each in defenders for name in ground.capitals if ground.grid.bit[name] & war.land(each))
    return next(own, next(iter(ground.prizes), None))


def contests(
    scenario: Scenario, attacks: Sequence[Attack], nations: Collection[str], target: str | None, by_role: bool
) -> Iterator[Contest]:
    """Each of the nations takes part in the first attack that concerns it and the target.

    With `by_role`, one that could be either attacker or defender is only what `War.role` makes it.
    """
    war, waiting = War(scenario), set(nations)
    for attack in attacks:
        ground = Battleground(scenario, attack, war)
        attackers, defenders = (
            [name for name in side if name in waiting and (not by_role or war.role(name) == role)]
            for side, role in ((attack.attackers, ATTACKER), (attack.defenders, DEFENDER))
        )
        aim = target or _target(
            ground, [*defenders, *(name for name in attack.defenders if name in nations)], war
        )
        if (attackers or defenders) and aim and ground.grid.bit[aim] & ground.defended_land:
            waiting -= {*attackers, *defenders}
            yield contest_of(ground, aim, attackers, defenders)
