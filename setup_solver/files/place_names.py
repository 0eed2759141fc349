"""Finds the place that a sheet names."""

from __future__ import annotations

import re
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Literal, NamedTuple

from setup_solver.files.typography import plain, shown
from setup_solver.game.board import Board, stated_hex
from setup_solver.game.errors import Problem, fold, nearest
from setup_solver.game.maps import hex_coordinates
from setup_solver.game.nations import find_nation
from setup_solver.game.places import Place
from setup_solver.game.units import EUROPE, PACIFIC

# A sheet also lists units that are not simply on the board.
Kind = Literal["board", "unbuilt", "shipyard", "warfare", "task force"]

LONGEST_PLACE = 100
_ALIKE = 0.75
_MOST_REMEMBERED = 10_000
_GAP = re.compile(r"[\s,/()\[\]]+|(?<=[^\W\d])-(?=[A-Za-z]{1,2}\d)")
_LEADING_WORD = re.compile(r"^(?:(?:in|at|the|hex) )+", re.IGNORECASE)


class Located(NamedTuple):
    """A place by the board's own name. `pacific_hex` is the hex that the player gave after an area."""

    name: str
    theater: str
    pacific_hex: str = ""
    kind: Kind = "board"


def theater_of(board: Board, name: str) -> str:
    """The board whose movement factors are printed on counters in a place."""
    # Only a stated Pacific hex is missing from the board.
    place = board.places.get(name)
    return PACIFIC if place is None or place.theater == PACIFIC else EUROPE


class PlaceFinder:
    def __init__(self, board: Board) -> None:
        self._board = board
        # A sheet names the same places again and again.
        self.find = lru_cache(_MOST_REMEMBERED)(self._find)
        self._named = lru_cache(_MOST_REMEMBERED)(self._look_up)

    def _find(self, text: str) -> Located | None:
        """The place that one name means, or two that agree: `K40 (Minsk)`, `Cairo, Egypt`."""
        return None if len(text) > LONGEST_PLACE else self.find_single(text) or self._find_pair(text)

    def find_single(self, text: str) -> Located | None:
        """The place with this one name, or the Pacific area followed by a hex."""
        if place := self._named(text):
            return self._located(place.name)
        area, _, hex_id = plain(text).rpartition(" ")
        return None if area.endswith(",") else self._stated(area, hex_id)

    def is_name(self, text: str) -> bool:
        """Whether the text is one name of the map, with no other word."""
        return self._board.standard_spelling(text) is not None

    def is_region(self, place: Located) -> bool:
        """Whether the place has others inside it."""
        return not place.pacific_hex and self._board.places[place.name].kind in ("spread", "area")

    def lies_in(self, text: str, country: str) -> bool:
        """Whether the place is a hex or a city of the country."""
        found = self.find(text)
        place = self._board.places.get(found.name) if found else None
        return place is not None and place.kind in ("hex", "city") and place.country == country

    def problem(self, text: str) -> Problem:
        """Why `find` found nothing."""
        nation = find_nation(re.sub(r"(?i)\bbox$", "", text))
        country = nation.name if nation else self._board.standard_spelling(text)
        if country in self._board.countries and self._board.find(country) is None:
            choices = ", ".join(self._board.countries[country])
            return Problem(f"{shown(text)} lies on both boards. Name one of its parts: {choices}.")
        if nation and fold(text) in map(fold, (nation.name, *nation.aliases)):
            close = nation.name if self._board.find(nation.name) else None
            return Problem(f"{shown(text)} is a nation, and a place is needed here.", suggestion=close)
        if hex_coordinates(fold(text).upper()):
            return Problem(
                f"{shown(text)} is not a land hex of the European board. "
                'A Pacific hex follows its area, as in "Manchuria F28".'
            )
        for one, other in self._halves(text):
            if self._named(one) and self._named(other):
                return Problem(
                    f"{shown(one)} and {shown(other)} are not the same place on this map. Give one."
                )
        *area, last = plain(text[:LONGEST_PLACE]).split() or [""]
        hex_id = f" {last.upper()}" if area and hex_coordinates(last.upper()) else ""
        close = self.nearest(" ".join(area) if hex_id else text)
        if close and hex_id and not self.find(close + hex_id):
            hex_id = ""
        if close:
            return Problem(f"Unknown place {shown(text)}.", suggestion=close + hex_id)
        return Problem(
            f"Unknown place {shown(text)}: our map lacks some of the printed map's names. Give the hex, "
            'as in "N26 (Cologne)", or in the Pacific the area, as in "Japan (Yokohama)".'
        )

    def nearest(self, text: str) -> str | None:
        """A name that the text may be a slip for. Cologne is spelt a little like Ceylon, but is no slip."""
        close = nearest(text, (name for name in self._board.spellings if not hex_coordinates(name)))
        if close is None:
            return None
        typed, meant = fold(text), fold(close)
        alike = SequenceMatcher(None, typed, meant).ratio() >= _ALIKE
        return close if alike or typed in meant or meant in typed else None

    def _look_up(self, text: str) -> Place | None:
        return self._board.find(text) or self._board.find(_LEADING_WORD.sub("", plain(text)))

    def _located(self, name: str, pacific_hex: str = "") -> Located:
        return Located(name, theater_of(self._board, name), pacific_hex)

    def _stated(self, area: str, hex_text: str) -> Located | None:
        hex_id = fold(hex_text).upper()
        place = self._named(area) if hex_coordinates(hex_id) else None
        name = stated_hex(self._board, place.name, hex_id) if place else None
        return self._located(name, hex_id) if name else None

    @staticmethod
    def _halves(text: str) -> list[tuple[str, str]]:
        words = [word for word in _GAP.split(plain(text[:LONGEST_PLACE])) if fold(word)]
        return [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words))]

    def _find_pair(self, text: str) -> Located | None:
        for first, second in self._halves(text):
            if stated := self._stated(first, second) or self._stated(second, first):
                return stated
            if (one := self._named(first)) and (other := self._named(second)):
                inner, outer = sorted((one, other), key=lambda place: place.mask.bit_count())
                if inner.mask & outer.reach == inner.mask:
                    return self._located(inner.name)
        return None
