"""Turns by name, such as Summer 1940, and by their number in the war."""

from __future__ import annotations

import re
from typing import NamedTuple

from setup_solver.game.rule import Facts

SEASONS = ("Spring", "Summer", "Fall", "Winter")
_SEASON_WORDS = {"autumn": 2, **{name.lower(): index for index, name in enumerate(SEASONS)}}
_NAME = re.compile(r"([a-z]+)(?: of)?[\s,_'’-]*(?:19)?([34]\d|5\d)")


class GameTurn(NamedTuple):
    """A season of a year; Spring is season 0."""

    year: int
    season: int

    @classmethod
    def named(cls, name: str) -> GameTurn:
        """Read the standard spelling, such as `Fall 1939`."""
        season, year = name.split()
        return cls(int(year), SEASONS.index(season))

    @classmethod
    def parse(cls, text: str) -> GameTurn | None:
        """Read a player's spelling, such as `autumn '39`; None if it names no turn."""
        found = _NAME.fullmatch(text.strip().lower())
        if found is None or found[1] not in _SEASON_WORDS:
            return None
        return cls(1900 + int(found[2]), _SEASON_WORDS[found[1]])

    @property
    def season_name(self) -> str:
        return SEASONS[self.season]

    def later(self, turns: int) -> GameTurn:
        return GameTurn(*divmod(self.year * 4 + self.season + turns, 4))

    def since(self, other: GameTurn) -> int:
        return (self.year - other.year) * 4 + self.season - other.season

    def number(self, first: GameTurn) -> int:
        """Which turn this is of a war that starts in `first`; 0 or less if it comes before the war."""
        return self.since(first) + 1

    def __str__(self) -> str:
        return f"{self.season_name} {self.year}"


SPRING_1942 = GameTurn(1942, 0)


def first_turn(facts: Facts) -> GameTurn:
    """When the war starts. The fact `spring_1942_turn` is the one record of that."""
    return SPRING_1942.later(1 - int(facts["spring_1942_turn"] or 0))


def turn_named(facts: Facts, number: int | None = None) -> GameTurn:
    """A turn of the war by its number; by default, the one that the facts stand at."""
    return first_turn(facts).later((int(facts["turn"] or 1) if number is None else number) - 1)
