"""Each garrison's progress, and the ground on which it stands."""

from __future__ import annotations

import re
from functools import lru_cache

from setup_solver.api.checking import progress
from setup_solver.api.context import ruleset_for
from setup_solver.api.workbench.game import Game
from setup_solver.api.workbench.scenarios import Recipe
from setup_solver.game.setup import Setup
from setup_solver.rules.compile import compile_rules
from setup_solver.rules.guidance import Progress


@lru_cache(maxsize=64)
def _concerned_with(nation: str, recipe: Recipe) -> set[str]:
    """The nations whose counters have a bearing on this one's garrisons. Counting only those is quicker."""
    tallies = compile_rules(recipe.scenario, recipe.scenario.nations).tallies
    garrisons = [each for each in tallies if each.least and nation in each.nations]
    return {nation, *(name for each in garrisons for term in each.terms() for name in term.nations)}


def garrisons_of(game: Game, nation: str) -> list[Progress]:
    """A nation's garrisons show from the start, before it has a counter on the sheet."""
    concerned = _concerned_with(nation, game.recipe)
    setup = Setup(
        tuple(each for each in game.setup.placements if each.nation in concerned),
        tuple(name for name in (*game.setup.nations, nation) if name in concerned),
        unbuilt=tuple(each for each in game.setup.unbuilt if each.nation in concerned),
    )
    return [each for each in progress(setup, game.scenario) if nation in re.split(", | and ", each.nation)]


def ground_of(game: Game, nation: str, rule: str) -> tuple[list[str], list[int]]:
    """The places that count for a garrison, and the lines that do."""
    ruleset = ruleset_for(game.scenario, game.setup, [nation])
    board, spots, lines = ruleset.board, 0, set()
    for tally in ruleset.tallies:
        term = tally.amount.term
        if term and tally.rule.id == rule and nation in term.nations and not tally.to_build:
            spots |= term.region.certain
            for each in game.setup.placements:
                if each.line and term.weight(each.nation, each.unit, board.places[each.place]).low > 0:
                    lines.add(each.line)
    own = spots & ruleset.atlas.territory(nation).certain
    return [spot.name for spot in board.spots_in(own or spots)], sorted(lines)


def theaters_of(game: Game, nation: str, garrisons: list[Progress]) -> set[str]:
    """The boards on which a nation keeps garrisons."""
    places = game.scenario.board.places
    return {
        places[name].theater for each in garrisons for name in getattr(each, "places", ()) if name in places
    }
