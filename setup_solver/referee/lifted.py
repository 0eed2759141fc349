"""Says which limits the facts have lifted, by `constraints/tables/lifted.toml`."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from setup_solver.game.data import load_table
from setup_solver.game.rule import holds
from setup_solver.game.scenario import Scenario
from setup_solver.rules.findings import Finding


def lifted_limits(scenario: Scenario, nations: Collection[str]) -> Iterator[Finding]:
    for row in load_table("lifted")["lifted"]:
        concerned = [name for name in row.get("nations", nations) if name in nations]
        if concerned and holds(tuple(row["when"]), scenario.facts):
            nation = concerned[0] if len(concerned) == 1 else None
            yield Finding(row["id"], row["kind"], tuple(row["cites"]), row["text"], nation)
