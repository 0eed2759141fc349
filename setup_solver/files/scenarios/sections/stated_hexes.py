"""The Pacific hexes that a scenario's rules name, such as `Manchuria F28`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from setup_solver.files.scenarios.layers import Layer, Problems
from setup_solver.game.board import Board, stated_hex
from setup_solver.rules.wording import joined

MOST_STATED_HEXES = 1000
_PLACE_KEYS = ("places", "except_places")


def with_stated_hexes(board: Board, layers: Sequence[Layer], problems: Problems) -> tuple[Board, list[str]]:
    """The board with those hexes on it, and a remark on what that leaves unchecked."""
    names: dict[str, None] = {}
    for layer in layers:
        for word in _place_words([layer.table.get("rule"), layer.table.get("front"), layer.rule_change]):
            area, _, hex_id = word.strip().rpartition(" ")
            name = area and stated_hex(board, board.standard_spelling(area) or "", hex_id.upper())
            if name and name not in board.places:
                names[name] = None
        if len(names) > MOST_STATED_HEXES:
            problems.at(layer, (), f"The rules name more than {MOST_STATED_HEXES:,} Pacific hexes.")
            raise problems.error()
    remark = (
        f"We have no Pacific hex map, so a rule on {joined(list(names), most=4)} does not count units "
        "that a sheet lists under the name of a city there."
    )
    return board.including(names), [remark] * bool(names)


def _place_words(value: Any, is_place: bool = False) -> Iterator[str]:
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _place_words(each, key in _PLACE_KEYS)
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _place_words(each, is_place)
    elif is_place and isinstance(value, str):
        yield value
