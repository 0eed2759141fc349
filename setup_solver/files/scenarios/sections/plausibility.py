"""The `[plausibility]` table: changes to the weights by which `generate` places units."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from setup_solver.files.scenarios.layers import Layer, Problems, merged
from setup_solver.game.board import Board
from setup_solver.game.plausibility import PLAUSIBILITY_SHAPE
from setup_solver.game.shapes import KeyPath
from setup_solver.rules.language.names import Speller

_KEY = "plausibility"


def read_plausibility(layers: Sequence[Layer], board: Board, problems: Problems) -> dict[str, Any]:
    """The merged changes, with nations and places in their standard spelling."""
    changes = merged(layers, _KEY)
    problems.of_merger(layers, _KEY, PLAUSIBILITY_SHAPE.flaws(changes))
    if not changes or any(PLAUSIBILITY_SHAPE.flaws(changes)):
        return {}

    def by_name(kind: str, table: Mapping[str, Any], path: KeyPath) -> dict[str, Any]:
        result = {}
        for word, value in table.items():
            speller = Speller(board)
            for name in speller.names(kind, [word], (*path, word)):
                result[name] = by_name("places", value, (*path, word)) if isinstance(value, dict) else value
            problems.of_merger(layers, _KEY, speller.flaws)
        return result

    for section, kind in (("enemies", "nations"), ("strongholds", "places"), ("fleet_bases", "places")):
        if section in changes:
            changes[section] = by_name(kind, changes[section], (section,))
    return changes
