"""The changes that mend a setup, as a player makes them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from setup_solver.game.rule import Rule
from setup_solver.game.setup import Position
from setup_solver.game.units import Unit
from setup_solver.rules.ruleset import Ruleset

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


@dataclass(frozen=True, slots=True)
class Move:
    """Counters moved; added if there is no `start`, and removed if there is no `end`."""

    nation: str
    unit: Unit
    counters: int
    start: str | None
    end: str | None
    # It only says on which hex of an area the counters stand, and costs nothing.
    clarifies: bool = False
    mends: tuple[Rule, ...] = ()
    # The unit as a sheet writes it, and the whole move in words.
    label: str = ""
    text: str = ""

    @property
    def action(self) -> str:
        return "specify" if self.clarifies else "add" if not self.start else "move" if self.end else "remove"

    def to_json(self) -> dict[str, Any]:
        return {
            "action": self.action,
            "nation": self.nation,
            "unit": self.label,
            **({"name": self.unit.name} if self.unit.name else {}),
            "count": self.unit.written_count(self.counters),
            "from": self.start,
            "to": self.end,
            "mends": [rule.id for rule in self.mends],
            "cites": list(dict.fromkeys(cite for rule in self.mends for cite in rule.cites)),
            "text": self.text,
        }


def words_for(ruleset: Ruleset, move: Move) -> tuple[str, str]:
    """The unit's label, and a sentence such as "move one 2-2 infantry from Burma to India box"."""
    places, nation = ruleset.board.places, ruleset.scenario.nations[move.nation]
    start, end = (places[name].title if name else "" for name in (move.start, move.end))
    theater = places[move.start or move.end or ""].theater
    label = nation.label(move.unit, theater)
    number = _NUMBERS[move.counters] if move.counters < len(_NUMBERS) else str(move.counters)
    what = f"{number} {move.unit.info.plural if move.counters > 1 and move.unit.info.plural else label}"
    if move.unit.name or move.unit.info.in_factors:
        what = nation.phrase(move.unit, move.counters, theater)
    sentences = {
        "move": f"move {what} from {start} to {end}",
        "add": f"add {what} to {end}",
        "remove": f"remove {what} from {start}",
        "specify": f"list {what} in {end} instead of just {start}",
    }
    return label, sentences[move.action]


def after(counts: Counter[Position], moves: Iterable[Move]) -> Counter[Position]:
    result = Counter(counts)
    for move in moves:
        if move.start:
            result[Position(move.nation, move.unit, move.start)] -= move.counters
        if move.end:
            result[Position(move.nation, move.unit, move.end)] += move.counters
    return +result
