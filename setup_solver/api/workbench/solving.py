"""Generating some nations' setups into a game, without touching what the generator cannot put back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import NamedTuple

from setup_solver.api.checking import unplaced
from setup_solver.api.generating import Generation, generate
from setup_solver.api.workbench.game import Game
from setup_solver.api.workbench.names import playing_nations
from setup_solver.game.errors import InputError
from setup_solver.game.setup import Position, Setup
from setup_solver.rules.wording import joined
from setup_solver.solver.clock import deadline_in, until
from setup_solver.tactics.war import War


class Deployment(NamedTuple):
    generation: Generation
    # Counters taken off the board, and those put on it. None at all if the generation failed.
    lifted: Counter[Position]
    placed: Counter[Position]


def within(seconds: float) -> AbstractContextManager[object]:
    """One time limit for all the solving in a block."""
    return until(deadline_in(seconds))


def opponents_of(game: Game, nations: Sequence[str]) -> list[str]:
    """The nations that attack these in the first turn, or that these attack."""
    war = War(game.scenario)
    found = [
        other
        for other in playing_nations(game.scenario)
        if other not in nations
        and any(war.may_attack(other, own) or war.may_attack(own, other) for own in nations)
    ]
    if not found:
        raise InputError("Nobody is left to reply. Choose a nation or a side that fights in the first turn.")
    return found


def deploy(
    game: Game, nations: Sequence[str], *, afresh: bool, search_seconds: float | None = None
) -> Deployment:
    """Set up the nations, or all if none is named: afresh, or around what stands.

    With `search_seconds`, it is the best setup that is found in that time.
    """
    best = search_seconds is not None
    if best and nations and all(War(game.scenario).role(name) == "bystander" for name in nations):
        raise InputError(
            f"No first-turn attack concerns {joined(nations)}, so no setup is best. Use Generate."
        )
    scenario, counts = game.scenario, game.setup.counts()
    own = Counter({at: n for at, n in counts.items() if not nations or at.nation in nations})
    lifted = _replaceable(game, own) if afresh else Counter[Position]()

    def attempt(kept: Counter[Position]) -> Generation:
        playing = {*(nations or game.setup.nations), *(each.nation for each in kept)}
        unbuilt = tuple(each for each in game.setup.unbuilt if each.nation in playing)
        keep = replace(Setup.from_counts(kept), unbuilt=unbuilt)
        return generate(scenario, nations=nations, keep=keep, best=best, time_limit=search_seconds)

    generation = attempt(counts - lifted)
    if generation.verdict != "legal" and own != counts and not best:
        # Another nation's faults should not hold this one up.
        generation = attempt(own - lifted)
    if generation.verdict != "legal":
        return Deployment(generation, Counter(), Counter())
    made = generation.first()
    new = Counter({at: n for at, n in made.counts().items() if not nations or at.nation in nations})
    kept = own - lifted
    lifted = Counter({at: n for at, n in lifted.items() if at.nation in made.nations})
    return Deployment(generation, lifted, new - kept)


def _replaceable(game: Game, counts: Counter[Position]) -> Counter[Position]:
    """Counters of forces that the scenario does not give were entered by hand, and have to stay."""
    scenario, supplied = game.scenario, unplaced(Setup(), game.scenario)
    entered = {nation: game.setup.units_of(nation) for nation in game.setup.nations}
    return Counter(
        {
            at: number
            for at, number in counts.items()
            if scenario.forces[at.nation].knows_all(at.unit)
            or entered[at.nation][at.unit] <= supplied.get(at.nation, Counter())[at.unit]
        }
    )
