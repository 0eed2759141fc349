"""Reads rules: the rulebook in `constraints/`, and house rules in the same language."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from setup_solver.game.board import Board
from setup_solver.game.rule import Rule, Selection
from setup_solver.game.shapes import Flaw, KeyPath, Table
from setup_solver.rules.language.contradictions import can_select, contradictions
from setup_solver.rules.language.names import OwnNames, Speller
from setup_solver.rules.language.parsing import rule_from, rulebook, rulebook_tables, selection_from
from setup_solver.rules.language.shape import RULE_SHAPE, SELECTION_KEYS, rule_shape

__all__ = [
    "RULE_SHAPE",
    "SELECTION_KEYS",
    "OwnNames",
    "can_select",
    "read_rule",
    "read_selection",
    "rulebook",
    "rulebook_tables",
]


def read_rule(
    table: Any, board: Board, path: KeyPath = (), own: OwnNames | None = None
) -> tuple[Rule | None, list[Flaw]]:
    """A rule from a user's table, or all that is wrong with it."""
    speller = Speller(board, own)
    if flaws := list(rule_shape(own.facts if own else ()).flaws(table, path)):
        if isinstance(table, dict):
            # The names under the sound keys are checked too, so that all faults come at once.
            faulty = {flaw.path[len(path)] for flaw in flaws if len(flaw.path) > len(path)}
            speller.respell({key: value for key, value in table.items() if key not in faulty}, path)
        return None, flaws + speller.flaws
    rule = rule_from(speller.respell(table, path))
    flaws = speller.flaws or [each._replace(path=(*path, *each.path)) for each in contradictions(rule, board)]
    return (None if flaws else rule), flaws


def read_selection(
    table: Mapping[str, Any], board: Board, path: KeyPath = (), own: OwnNames | None = None
) -> tuple[Selection, list[Flaw]]:
    """The selection keys of a table; any other key is left to the caller."""
    keys = {key: value for key, value in table.items() if key in SELECTION_KEYS}
    if flaws := list(Table(SELECTION_KEYS).flaws(keys, path)):
        return Selection(), flaws
    speller = Speller(board, own)
    return selection_from(speller.respell(keys, path)), speller.flaws
