"""A scenario's scorecard, and its figures beside those of a reference."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from setup_solver.analysis.scorecard.score import AXIS, UNKNOWN, Score
from setup_solver.game.scenario import Scenario

# What stands for a figure that a scenario does not have, such as the odds of an attack that it forbids.
NOT_HERE = "none"
# A tension of 1 against 0 is a small difference, so no count is measured against less than this.
_SMALLEST_SCALE = 10


def _gap(one: float, other: float) -> float:
    """From 0 for equal figures to 1. Odds are measured against 1:1 at the least."""
    scale = _SMALLEST_SCALE if isinstance(one, int) and isinstance(other, int) else 1
    return min(abs(one - other) / max(abs(one), abs(other), scale), 1)


@dataclass(frozen=True, slots=True)
class Pairing:
    """A figure and the reference scenario's. One of the two may be missing."""

    own: Score | None
    reference: Score | None

    @property
    def score(self) -> Score:
        score = self.own or self.reference
        assert score
        return score

    @property
    def texts(self) -> tuple[str, str]:
        return self.own.text if self.own else NOT_HERE, self.reference.text if self.reference else NOT_HERE

    @property
    def values(self) -> tuple[float, float] | None:
        """Both, if both are known and count the same nations."""
        own, other = self.own, self.reference
        if not (own and other) or own.without != other.without or own.value is None or other.value is None:
            return None
        return own.value, other.value

    @property
    def gap(self) -> float:
        return _gap(*self.values) if self.values else 0

    @property
    def favors(self) -> str:
        """The side that is better off than in the reference; empty if none is, or if that is not known."""
        if not (self.values and self.gap):
            return ""
        return self.score.more_favors if self.values[0] > self.values[1] else self.score.less_favors

    def to_json(self) -> dict[str, Any]:
        text, reference_text = self.texts
        return {
            **{key: getattr(self.score, key) for key in ("key", "topic", "subject", "name")},
            "value": self.own and self.own.value,
            "text": text,
            "basis": self.own and self.own.basis,
            "reference": self.reference and self.reference.value,
            "reference_text": reference_text,
            "favors": self.favors or None,
            "note": self.score.note,
        }


def known_figures(scores: Iterable[Score]) -> dict[str, float]:
    """The known figures that favor a side."""
    weighty = (each for each in scores if each.more_favors and each.basis != UNKNOWN)
    return {each.key: each.value for each in weighty if each.value is not None}


def distance(figures: Mapping[str, float], reference: Mapping[str, float]) -> float:
    """The mean gap, in percent, over the reference's figures. One that cannot be compared is a whole gap."""
    gaps = [_gap(figures[key], value) if key in figures else 1 for key, value in reference.items()]
    return round(100 * sum(gaps) / len(gaps), 2) if gaps else 0


@dataclass(frozen=True)
class Scorecard:
    """A scenario's figures, each beside the reference's."""

    scenario: Scenario
    scores: Sequence[Score]
    reference: Scenario
    reference_scores: Sequence[Score]

    @property
    def is_own_reference(self) -> bool:
        own, other = self.scenario, self.reference
        same = (own.source, own.settings) == (other.source, other.settings)
        return same and list(self.scores) == list(self.reference_scores)

    @property
    def pairings(self) -> list[Pairing]:
        own, other = ({each.key: each for each in scores} for scores in (self.scores, self.reference_scores))
        return [Pairing(own.get(key), other.get(key)) for key in own | other]

    @property
    def favors(self) -> dict[str, list[Pairing]]:
        """The differences, by the side that they favor."""
        found: dict[str, list[Pairing]] = {}
        for each in self.pairings:
            if each.favors:
                found.setdefault(each.favors, []).append(each)
        return found

    @property
    def lean(self) -> dict[str, float]:
        """How many differences favor the Axis and its enemies, the net gap its way, and the `distance`."""
        compared = [each for each in self.pairings if each.values and each.score.more_favors]
        gaps = [each.gap if each.favors == AXIS else -each.gap for each in compared]
        return {
            "axis": sum(gap > 0 for gap in gaps),
            "enemies": sum(gap < 0 for gap in gaps),
            "tilt": round(100 * sum(gaps) / len(gaps), 2) if gaps else 0,
            "distance": distance(known_figures(self.scores), known_figures(self.reference_scores)),
        }
