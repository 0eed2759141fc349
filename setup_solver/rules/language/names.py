"""Gives the names in a user's rule their standard spelling, or says which are unknown."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from setup_solver.game.board import Board
from setup_solver.game.errors import fold, nearest
from setup_solver.game.facts import Fact
from setup_solver.game.nations import NON_NATIONAL_CONTROLLERS, find_nation, shipped_nations, sides
from setup_solver.game.scenario import Scenario
from setup_solver.game.selectors import own_selectors, shipped_selectors, unit_selector
from setup_solver.game.shapes import Flaw, KeyPath, shown

_NESTED = ("near", "border", "min", "max", "counts", "only_if_any", "any_of", "all_of")


@dataclass(frozen=True, slots=True)
class OwnNames:
    """What a scenario adds to the names that its rules may use."""

    facts: tuple[Fact, ...] = ()
    selectors: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, scenario: Scenario) -> OwnNames:
        return cls(scenario.own_facts, own_selectors(scenario.nations.values(), scenario.forces))


def as_list(value: Any) -> list[Any]:
    """A key that takes a list also takes one entry alone."""
    return value if isinstance(value, list) else [value]


def _among(word: str, options: Iterable[str]) -> str | None:
    return next((each for each in options if fold(each) == fold(word)), None)


def _nation(word: str) -> str | None:
    nation = find_nation(word)
    return nation.name if nation else None


def _controller(word: str) -> str | None:
    return _among(word, NON_NATIONAL_CONTROLLERS) or _nation(word)


class Speller:
    """Respells the names in a table whose shape has been checked, and collects the flaws."""

    def __init__(self, board: Board, own: OwnNames | None = None) -> None:
        self.flaws: list[Flaw] = []
        self._board = board
        selectors = own.selectors if own else {}
        nation = ("nation", _nation, shipped_nations)
        unit = (
            "unit",
            lambda word: unit_selector(word, selectors),
            lambda: (*shipped_selectors().values(), *selectors.values()),
        )
        place = ("place", board.standard_spelling, lambda: (*board.spellings, *board.countries))
        self._kinds: dict[str, tuple[str, Callable[[str], str | None], Callable[[], Iterable[str]]]] = {
            **dict.fromkeys(("nations", "except_nations", "none_if_absent"), nation),
            **dict.fromkeys(("units", "except_units"), unit),
            **dict.fromkeys(("places", "except_places", "of", "with"), place),
            "areas": ("area", self._area, lambda: board.area_masks),
            "controlled_by": ("side", _controller, lambda: (*NON_NATIONAL_CONTROLLERS, *shipped_nations())),
            "sides": ("side", lambda word: _among(_nation(word) or word, sides()), sides),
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
            self._check_on_hex_grid(zone["places"], (*path, "near"), "measure from")
        for border in as_list(result.get("border", [])):
            self._check_on_hex_grid([*border["of"], *border["with"]], (*path, "border"), "run along")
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

    def _check_on_hex_grid(self, names: list[str], path: KeyPath, verb: str) -> None:
        for name in names:
            if not self._board.region([name]).possible & self._board.kind_masks["hex"]:
                self.flaws.append(Flaw(path, f"cannot {verb} {name}: only the European board has hexes."))
