"""Each garrison's progress, and the ground on which it stands."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any

from setup_solver import api
from setup_solver.api.context import ruleset_for
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.rules.compile import compile_rules
from setup_solver.rules.guidance import Progress
from setup_solver.web.work import Work


def _entry(each: Progress) -> dict[str, Any]:
    state = "met" if each.met else "over" if each.max is not None and each.have > each.max else "short"
    return {
        "rule": each.rule,
        "label": each.label + ("" if each.binds else " (due)"),
        "about": ", ".join(each.cites) or each.rule,
        "figures": f"{each.have} of {each.min}",
        "share": min(each.have / each.min, 1),
        "state": state,
    }


@lru_cache(maxsize=64)
def _concerned_with(nation: str, scenario: Scenario) -> set[str]:
    """The nations whose counters have a bearing on this one's garrisons. Counting only those is quicker."""
    tallies = compile_rules(scenario, scenario.nations).requirements
    garrisons = [each for each in tallies if each.tally and each.tally.least and nation in each.nations]
    return {nation, *(name for each in garrisons for term in each.terms() for name in term.nations)}


def garrisons_of(work: Work, nation: str) -> list[dict[str, Any]]:
    """A nation's garrisons show from the start, before it has a counter on the sheet."""
    concerned = _concerned_with(nation, work.scenario)
    setup = Setup(
        tuple(each for each in work.setup.placements if each.nation in concerned),
        tuple(name for name in (*work.setup.nations, nation) if name in concerned),
    )
    return [
        _entry(each)
        for each in api.progress(setup, work.scenario)
        if nation in re.split(", | and ", each.nation)
    ]


def ground_of(work: Work, nation: str, rule: str) -> dict[str, Any]:
    """The places that count for a garrison, and the sheet's lines that do."""
    ruleset = ruleset_for(work.scenario, work.setup, [nation])
    board, spots, lines = ruleset.board, 0, set()
    for tally in ruleset.requirements:
        term = tally.term
        if term and tally.rule.id == rule and nation in term.nations and not tally.to_build:
            spots |= term.region.certain
            for each in work.setup.placements:
                if each.line and term.weight(each.nation, each.unit, board.places[each.place]).low > 0:
                    lines.add(each.line)
    own = spots & ruleset.atlas.territory(nation).certain
    return {"places": [spot.name for spot in board.spots_in(own or spots)], "lines": sorted(lines)}
