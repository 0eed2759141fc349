"""What the public functions share: compiled rules, and the nations that a job covers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from setup_solver.game.forces import Kind
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.game.snapshots import snapshot
from setup_solver.rules.compile import compile_rules
from setup_solver.rules.findings import Report
from setup_solver.rules.lowering.holdings import Accounts
from setup_solver.rules.ruleset import Ruleset

# A player checks the same scenario and nations after every move, so the last few are kept.
_REMEMBERED = 8


def end_state_findings(scenario: Scenario) -> Report:
    """What `pool` and `opening` find wrong or cannot check."""
    return Report() if scenario.end_state is None else _end_state_findings(snapshot(scenario))


@lru_cache(maxsize=_REMEMBERED)
def _end_state_findings(scenario: Scenario) -> Report:
    from setup_solver.transition.opening import end_state_report
    from setup_solver.transition.pool import pool_report

    return pool_report(scenario) + end_state_report(scenario)


def ruleset_for(
    scenario: Scenario, setup: Setup, others: Iterable[str] = (), garrisons: bool = False
) -> Ruleset:
    """The rules for the sheet's nations and any others. With `garrisons`, units left out stand elsewhere."""
    stated = frozenset({each.place for each in setup.placements} - scenario.board.places.keys())
    wanted, unbuilt = {*setup.nations, *others}, Counter[Kind]()
    for each in setup.unbuilt:
        unbuilt[each.nation, each.unit.face_up] += each.counters
    nations = tuple(name for name in scenario.nations if name in wanted)
    return _compiled(snapshot(scenario), nations, stated, Accounts(frozenset(unbuilt.items()), garrisons))


_compiled = lru_cache(maxsize=_REMEMBERED)(compile_rules)
