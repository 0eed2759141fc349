"""What a check finds, and the verdict that follows."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

FORMAT = 1
LEGAL, ILLEGAL, UNDECIDED = "legal", "illegal", "undecided"
EXIT_STATUS = {LEGAL: 0, ILLEGAL: 1, UNDECIDED: 3}
SECTIONS = ("violations", "due", "undecided", "not_checked", "notes")


@dataclass(frozen=True, slots=True)
class Finding:
    """One rule's outcome, in a sentence and in numbers."""

    rule: str
    kind: str
    cites: tuple[str, ...]
    message: str
    nation: str | None = None
    have: int | None = None
    min: int | None = None
    max: int | None = None
    lines: tuple[int, ...] = ()
    # The board's names for the places that hold the units concerned.
    places: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "rule": self.rule,
            "kind": self.kind,
            "cites": list(self.cites),
            "nation": self.nation,
            "message": self.message,
            "have": self.have,
            "min": self.min,
            "max": self.max,
            "lines": list(self.lines),
            "places": list(self.places),
        }


@dataclass(frozen=True, slots=True)
class Report:
    """Findings by what they mean for the verdict. Only violations and undecided findings change it."""

    violations: tuple[Finding, ...] = ()
    due: tuple[Finding, ...] = ()
    undecided: tuple[Finding, ...] = ()
    not_checked: tuple[Finding, ...] = ()
    # Legal, but with a consequence that a player should know of.
    notes: tuple[Finding, ...] = ()
    rules_met: int = 0

    @property
    def verdict(self) -> str:
        return ILLEGAL if self.violations else UNDECIDED if self.undecided else LEGAL

    @property
    def headline(self) -> str:
        return (
            "LEGAL AS FAR AS CHECKED" if self.verdict == LEGAL and self.not_checked else self.verdict.upper()
        )

    def __add__(self, other: Report) -> Report:
        merged = {name: tuple(dict.fromkeys(getattr(self, name) + getattr(other, name))) for name in SECTIONS}
        return Report(**merged, rules_met=self.rules_met + other.rules_met)

    def to_json(self) -> dict[str, Any]:
        lists = {name: [each.to_json() for each in getattr(self, name)] for name in SECTIONS}
        head = {"format": FORMAT, "verdict": self.verdict, "headline": self.headline}
        return {**head, "rules_met": self.rules_met, **lists}
