"""Gives the names in a user's rule their standard spelling, or says which are unknown."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

from setup_solver.game.board import Board
from setup_solver.game.errors import fold, nearest
from setup_solver.game.nations import NON_NATIONAL_CONTROLLERS, find_nation, shipped_nations
from setup_solver.game.shapes import Flaw, KeyPath, shown
from setup_solver.game.units import EUROPE, PACIFIC, Unit, selector_words, unit_types

_NESTED = ("near", "min", "max", "counts", "only_if_any")
_SHORT_FORMS = {"inf": "infantry", "arm": "armor", "armour": "armor", "repl": "replacement", "ships": "naval"}


def as_list(value: Any) -> list[Any]:
    """A key that takes a list also takes one entry alone."""
    return value if isinstance(value, list) else [value]


@cache
def _unit_selectors() -> dict[str, str]:
    nations = shipped_nations().values()
    sized = [Unit(kind, factor) for kind in ("armor", "infantry") for factor in range(1, 10)]
    labels = [
        each.label(unit, theater) for each in nations for unit in sized for theater in (EUROPE, PACIFIC)
    ]
    labels += [
        f"{name}{size}" for name, kind in unit_types().items() if not kind.factor for size in range(1, 10)
    ]
    ships = [ship.name for each in nations for ship in each.ships]
    plurals = {kind.plural: name for name, kind in unit_types().items() if kind.plural}
    words = (
        [label for label in labels if label[0].isdigit() or label[0].isupper()] + ships + [*selector_words()]
    )
    return {fold(word): word for word in words} | {fold(plural): name for plural, name in plurals.items()}


def unit_selector(word: str) -> str | None:
    """The standard spelling of a class, type, counter or ship."""
    expanded = re.sub(r"[a-z]+", lambda found: _SHORT_FORMS.get(found[0], found[0]), word.lower())
    return _unit_selectors().get(fold(expanded))


def _nation(word: str) -> str | None:
    nation = find_nation(word)
    return nation.name if nation else None


def _controller(word: str) -> str | None:
    return next((each for each in NON_NATIONAL_CONTROLLERS if fold(each) == fold(word)), None) or _nation(
        word
    )


class Speller:
    """Respells the names in a table whose shape has been checked, and collects the flaws."""

    def __init__(self, board: Board) -> None:
        self.flaws: list[Flaw] = []
        self._board = board
        nation = ("nation", _nation, shipped_nations)
        unit = ("unit", unit_selector, lambda: _unit_selectors().values())
        place = ("place", board.standard_spelling, lambda: (*board.spellings, *board.countries))
        self._kinds: dict[str, tuple[str, Callable[[str], str | None], Callable[[], Iterable[str]]]] = {
            **dict.fromkeys(("nations", "except_nations", "none_if_absent"), nation),
            **dict.fromkeys(("units", "except_units"), unit),
            **dict.fromkeys(("places", "except_places"), place),
            "areas": ("area", self._area, lambda: board.area_masks),
            "controlled_by": ("side", _controller, lambda: (*NON_NATIONAL_CONTROLLERS, *shipped_nations())),
        }

    def _area(self, word: str) -> str | None:
        name = self._board.standard_spelling(word)
        return name if name in self._board.area_masks else None

    def respell(self, table: Mapping[str, Any], path: KeyPath) -> dict[str, Any]:
        result = dict(table)
        for key, value in table.items():
            if key in self._kinds:
                result[key] = self.names(key, as_list(value), (*path, key))
            elif key in _NESTED and isinstance(value, dict):
                result[key] = self.respell(value, (*path, key))
            elif key in _NESTED and isinstance(value, list):
                result[key] = [self.respell(each, (*path, key, index)) for index, each in enumerate(value)]
        for zone in as_list(result.get("near", [])):
            self._check_on_hex_grid(zone["places"], (*path, "near"))
        return result

    def names(self, key: str, words: list[str], path: KeyPath) -> list[str]:
        noun, standard, options = self._kinds[key]
        if not words:
            self.flaws.append(Flaw(path, f"is an empty list. Name a {noun}, or leave the key out."))
        found = [(word, standard(word)) for word in words]
        self.flaws += [
            Flaw(path, f"names no known {noun}: {shown(word)}.", nearest(word, options()))
            for word, name in found
            if name is None
        ]
        return [name for _, name in found if name]

    def _check_on_hex_grid(self, names: list[str], path: KeyPath) -> None:
        for name in names:
            if not self._board.region([name]).possible & self._board.kind_masks["hex"]:
                self.flaws.append(
                    Flaw(path, f"cannot measure from {name}: only the European board has hexes.")
                )
