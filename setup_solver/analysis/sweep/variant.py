"""One variant's results."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from setup_solver.analysis.comparison import figures_of
from setup_solver.analysis.study import Study
from setup_solver.game.errors import InputError
from setup_solver.rules.findings import FORMAT, ILLEGAL, LEGAL, UNDECIDED


def outcome_of(study: Study) -> dict[str, Any]:
    """What a sweep keeps of a report, as plain data."""
    return {
        "feasible": study.feasible,
        "conflict": [each.to_json() for each in study.report.violations],
        "undecided": [each.to_json() for each in study.report.undecided],
        "redundant": study.redundant,
        "no_slack": study.no_slack,
        "notes": [each for each in study.scenario.remarks if "no effect" in each],
        "figures": {each.key: each.value for each in figures_of(study)},
    }


def refusal_of(error: InputError) -> dict[str, Any]:
    """The outcome of values that are sound apart but not together, such as a minimum above the maximum."""
    return {"error": " ".join(problem.message for problem in error.problems)}


@lru_cache(maxsize=256)
def _shared(names: tuple[str, ...]) -> tuple[str, ...]:
    """Most variants have the same names, and one copy of them keeps a large sweep small."""
    return names


@dataclass(frozen=True, slots=True)
class Variant:
    # The varied keys' values.
    facts: Mapping[str, Any]
    # None if it is undecided, or if there is an `error`.
    feasible: bool | None
    # Findings, as in JSON.
    conflict: list[dict[str, Any]]
    undecided: list[dict[str, Any]]
    redundant: tuple[str, ...]
    no_slack: tuple[str, ...]
    notes: tuple[str, ...]
    error: str | None
    _names: tuple[str, ...]
    _values: tuple[float | None, ...]

    @classmethod
    def of(cls, facts: Mapping[str, Any], outcome: Mapping[str, Any]) -> Variant:
        figures = outcome.get("figures", {})
        return cls(
            facts,
            outcome.get("feasible"),
            outcome.get("conflict", []),
            outcome.get("undecided", []),
            _shared(tuple(outcome.get("redundant", ()))),
            _shared(tuple(outcome.get("no_slack", ()))),
            tuple(outcome.get("notes", ())),
            outcome.get("error"),
            _shared(tuple(figures)),
            tuple(figures.values()),
        )

    @property
    def figures(self) -> dict[str, float | None]:
        return dict(zip(self._names, self._values, strict=True))

    @property
    def verdict(self) -> str:
        return "refused" if self.error else {True: LEGAL, False: ILLEGAL, None: UNDECIDED}[self.feasible]

    @property
    def cause(self) -> str:
        """Why it has no figures: the rules in conflict, or the error."""
        return self.error or " + ".join(each["rule"] for each in self.conflict or self.undecided)

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "facts": dict(self.facts),
            **{key: getattr(self, key) for key in ("feasible", "verdict", "conflict", "undecided", "error")},
            "redundant": list(self.redundant),
            "no_slack": list(self.no_slack),
            "notes": list(self.notes),
            "figures": self.figures,
        }

    def row(self) -> dict[str, Any]:
        facts = {
            key: ", ".join(map(str, each)) if isinstance(each, list) else each
            for key, each in self.facts.items()
        }
        rules = {"redundant": " ".join(self.redundant), "no_slack": " ".join(self.no_slack)}
        return {
            **facts,
            "feasible": self.feasible,
            "verdict": self.verdict,
            "conflict": self.cause,
            **rules,
            **self.figures,
        }
