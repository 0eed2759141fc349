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


def target_of(ground: Battleground, defenders: Sequence[str], war: War) -> str | None:
    """Of these defenders' capitals, a major power's before a minor's, and then the nearest to the attacker.

    Failing that, any other prize.
    """
    nations, rings = (
        ground.scenario.nations,
        list(ground.scenario.board.rings(war.land(ground.attack.attackers[0]))),
    )
    ranked = [
        (nations[each].status != "major", sum(not ring & ground.grid.bit[name] for ring in rings), name)
        for each in defenders
        for name in ground.capitals
        if ground.grid.bit[name] & war.land(each)
    ]
    return min(ranked)[-1] if ranked else next(iter(ground.prizes), None)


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
        present = [name for name in attack.defenders if name in nations]
        armed = [name for name in attack.defenders if name in scenario.nations]
        aim = target or target_of(ground, defenders or present or armed, war)
        if (attackers or defenders) and aim and ground.grid.bit[aim] & ground.defended_land:
            waiting -= {*attackers, *defenders}
            yield contest_of(ground, aim, attackers, defenders)
