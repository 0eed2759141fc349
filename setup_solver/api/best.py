"""The best setups: what `generate` does with `best=True`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from setup_solver.api.context import ruleset_for
from setup_solver.api.threats import Names, chosen_attacks, hex_named, odds_json
from setup_solver.game.arguments import listed
from setup_solver.game.errors import InputError
from setup_solver.game.setup import Position, Setup
from setup_solver.rules.evaluate import evaluator_for
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.wording import joined
from setup_solver.tactics.best.contest import Contest, contests
from setup_solver.tactics.best.outcome import BestOdds
from setup_solver.views.best_text import BY_A_MODEL, best_text
from setup_solver.views.threats_text import hex_name

if TYPE_CHECKING:
    from setup_solver.solver.generate.generator import Generator

__all__ = ["BestOdds"]

# Without a time limit of the caller's, a search that has not ended by now gives its best so far.
USUAL_SECONDS = 120


class Aim(NamedTuple):
    """What the caller says of the first turn. Whatever is left out comes from the opening."""

    target: str | None = None
    attackers: Names = ()
    defenders: Names = ()


class Best(NamedTuple):
    counts: dict[Position, int]
    odds: tuple[BestOdds, ...]
    notes: list[str]


def best_json(found: Sequence[BestOdds]) -> dict[str, Any]:
    """The first search's figures stand at the top too. Odds on a hex that lies open are null."""
    rows = [
        {
            **{"role": each.role, "nations": list(each.nations), "enemies": list(each.enemies)},
            **{"target": each.target, "odds": odds_json(each.odds), "bound": odds_json(each.bound)},
            **{"optimal": each.optimal, "against_kept": each.against_kept},
        }
        for each in found
    ]
    if not rows:
        return {}
    first = {key: rows[0][key] for key in ("target", "odds", "bound")}
    return {"optimal": all(each.optimal for each in found), **first, "best": rows}


class BestPlan:
    """The searches that a request calls for, and the enemies that they need beside the sheet's nations."""

    def __init__(self, ruleset: Ruleset, keep: Setup, aim: Aim) -> None:
        self._ruleset, self._keep, self._scenario = ruleset, keep, ruleset.scenario
        scenario, named = self._scenario, bool(listed(aim.attackers) or listed(aim.defenders))
        if not scenario.at_setup:
            raise InputError(
                "A best setup is for the start of the game, and this scenario is at a turn's end."
            )
        target = None if aim.target is None else hex_named(scenario, aim.target)
        attacks = chosen_attacks(scenario, aim.attackers, aim.defenders)
        found = list(contests(scenario, attacks, ruleset.nations, target, by_role=not named))
        if not found:
            where = f" on {hex_name(scenario, target)}" if target else ""
            raise InputError(
                f"No first-turn attack{where} concerns {joined(ruleset.nations, 'or', most=4)}, so no setup "
                "is better than another. Name an attacker and a defender, to try one."
            )
        self.contests = [each for each in found if not self._unknown(each)]
        unknown = dict.fromkeys(name for each in found for name in self._unknown(each))
        # Why some searches cannot be made; empty if all can.
        self.obstacle = bool(unknown) * (
            f"The forces of {joined(list(unknown))} are not known, so the odds of their war cannot be found. "
            "Keep a setup of theirs, or use a scenario that gives them."
        )

    def _is_known(self, name: str) -> bool:
        forces = self._scenario.forces.get(name)
        return name in self._keep.nations or forces is None or forces.complete

    def _unknown(self, contest: Contest) -> list[str]:
        """A side needs the forces of its leading nation, unless the sheet to keep gives any of its own."""
        attack, kept = contest.ground.attack, set(self._keep.nations)
        sides = (side for side in (attack.attackers, attack.defenders) if kept.isdisjoint(side))
        return [side[0] for side in sides if not self._is_known(side[0])]

    def _unseen(self, contest: Contest) -> Iterator[str]:
        """The enemies that are not on the sheet, but have to be reckoned with."""
        attack, forces = contest.ground.attack, self._scenario.forces
        needed: list[str] = []
        if contest.defenders and set(self._keep.nations).isdisjoint(attack.attackers):
            needed += attack.attackers
        if set(self._ruleset.nations).isdisjoint(attack.defenders):
            needed += attack.defenders
        for name in needed:
            if name not in self._ruleset.nations and name in forces and forces[name].at_start:
                yield name

    def search(self, generator: Generator, uniform: bool, seed: int, deadline: float) -> Best:
        """`generator` draws the sheet's nations."""
        from setup_solver.solver.generate.generator import Generator
        from setup_solver.tactics.best.search import BestSearch
        from setup_solver.tactics.habits.planner import placer_for

        unseen = [name for each in self.contests for name in self._unseen(each)]
        ruleset = ruleset_for(self._scenario, self._keep, [*self._ruleset.nations, *unseen])
        placer = placer_for(ruleset, uniform)
        generator = Generator(ruleset, placer, self._keep.placements, seed) if unseen else generator
        if generator.stuck:
            raise InputError(
                f"There is no legal setup of {joined(unseen)} to reckon with: generate one to see why."
            )
        search = BestSearch(ruleset, placer, self._keep.placements, seed, next(generator.setups(1)), deadline)
        found, notes = [], [self.obstacle] * bool(self.obstacle)
        for contest in self.contests:
            if search.free(contest.defenders):
                found.append(search.defend(contest))
            elif hidden := tuple(name for name in contest.ground.attack.defenders if name in unseen):
                search.defend(replace(contest, defenders=hidden), with_ties=False)
                notes.append(
                    f"No defense was kept, so the attack answers our own for {joined(hidden, most=3)}."
                )
        found += (search.attack(each) for each in self.contests if search.free(each.attackers))
        if not found:
            raise InputError(
                "Every ground unit and AAF of the first turn is kept, so there is nothing to better."
            )
        counts = {
            each: number for each, number in search.setup.items() if each.nation in self._ruleset.nations
        }
        if not evaluator_for(self._ruleset).is_legal(counts):
            raise RuntimeError("the solver and the evaluator disagree about a setup")
        if search.is_cut_short and all(each.optimal for each in found):
            notes.append("The search was cut short while it settled ties on the other objectives.")
        return Best(
            counts, tuple(found), [*(best_text(each, self._scenario) for each in found), *notes, BY_A_MODEL]
        )
