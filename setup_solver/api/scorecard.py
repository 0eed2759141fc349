"""A scenario's scorecard, and several side by side."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from setup_solver.api.context import end_state_findings
from setup_solver.api.result import Judged, Tabular, conflict_json
from setup_solver.api.sheets import ScenarioSource, scenario_from
from setup_solver.files.atomic import write_atomically
from setup_solver.game.errors import InputError
from setup_solver.game.scenario import Scenario
from setup_solver.rules.findings import FORMAT, Report
from setup_solver.solver.clock import deadline_in, until

if TYPE_CHECKING:
    import pandas as pd

    from setup_solver.analysis.scorecard.card import Scorecard
    from setup_solver.analysis.scorecard.score import Score
    from setup_solver.analysis.study import Depth, Study
    from setup_solver.views.balance.layout import Layout

REFERENCE = "historical-1939"
MOST_COMPARED = 12
# By whether the search was thorough. The shipped reference cannot change while the program runs.
_reference_scores: dict[bool, Sequence[Score]] = {}


def studied(scenario: Scenario, depth: Depth) -> Study:
    from setup_solver.analysis.balance import study_of
    from setup_solver.analysis.scorecard.scoring import scored

    return scored(study_of(scenario, end_state_findings(scenario), depth), depth)


def _are_alike(one: Scenario, other: Scenario) -> bool:
    return all(getattr(one, each.name) == getattr(other, each.name) for each in fields(Scenario))


def card_of(study: Study, other: Study | None, thorough: bool) -> Scorecard:
    """Beside the other study, or else beside the shipped reference."""
    from setup_solver.analysis.scorecard.card import Scorecard
    from setup_solver.analysis.study import Depth

    if other:
        return Scorecard(study.scenario, study.scores, other.scenario, other.scores)
    reference = scenario_from(REFERENCE)
    if thorough not in _reference_scores:
        alike = _are_alike(study.scenario, reference)
        _reference_scores[thorough] = (
            study if alike else studied(reference, Depth(details=False, thorough=thorough))
        ).scores
    return Scorecard(study.scenario, study.scores, reference, _reference_scores[thorough])


def card_json(card: Scorecard) -> dict[str, Any]:
    from setup_solver.views.balance.scorecard import sentences_of

    figures = [each.to_json() for each in card.pairings]
    return {"against": card.reference.name, "sentences": sentences_of(card), "figures": figures}


class Paged(Tabular):
    """A result that is also a web page."""

    @abstractmethod
    def _layout(self) -> Layout: ...

    def to_text(self, full: bool = True) -> str:
        """Without `full`, only what a page shows unfolded."""
        return self._layout().to_text(full)

    def to_html(self) -> str:
        """One page with its charts and styles inside."""
        from setup_solver.views.balance.page import page_of

        return page_of(self._layout())

    def save(self, path: str | Path) -> None:
        write_atomically(path, self.to_html())

    def _repr_html_(self) -> str:
        return self._layout().to_notebook()


@dataclass(frozen=True, repr=False)
class ScorecardResult(Paged, Judged):
    report: Report
    study: Study
    card: Scorecard

    @property
    def figures(self) -> dict[str, float | None]:
        """By the names that they have as columns of a sweep."""
        return {each.key: each.value for each in self.card.scores}

    @property
    def favors(self) -> dict[str, list[str]]:
        """For each side that a difference from the reference favors, the names of those figures."""
        return {side: [each.score.key for each in own] for side, own in self.card.favors.items()}

    def rows(self) -> list[dict[str, Any]]:
        return [each.to_json() for each in self.card.pairings]

    def to_json(self) -> dict[str, Any]:
        head = {"scenario": self.study.scenario.name, "feasible": self.study.feasible}
        return conflict_json(self.report) | head | card_json(self.card)

    def _layout(self) -> Layout:
        from setup_solver.views.balance.layout import scorecard_layout

        return scorecard_layout(self.study, self.card)


def scorecard(
    scenario: ScenarioSource,
    *,
    against: ScenarioSource | None = None,
    thorough: bool = False,
    time_limit: float | None = None,
) -> ScorecardResult:
    """The first turn's odds, the forces, the economy and the politics, each beside a reference's.

    That is historical-1939, or `against`. `thorough` searches longer for the best defenses.
    """
    from setup_solver.analysis.study import Depth

    depth = Depth(details=False, thorough=thorough)
    with until(deadline_in(time_limit)):
        study = studied(scenario_from(scenario), depth)
        other = None if against in (None, REFERENCE) else studied(scenario_from(against), depth)
        return ScorecardResult(study.report, study, card_of(study, other, thorough))


@dataclass(frozen=True, repr=False)
class CompareResult(Paged):
    """Each scenario's study, by the name that heads its column. The first is the others' reference."""

    studies: Mapping[str, Study]

    @property
    def cards(self) -> dict[str, Scorecard]:
        first = next(iter(self.studies.values()))
        return {name: card_of(study, first, False) for name, study in self.studies.items()}

    @property
    def lean(self) -> dict[str, dict[str, float]]:
        """For each scenario, how many differences from the first favor each camp, and its distance."""
        return {name: card.lean for name, card in self.cards.items()}

    def rows(self) -> list[dict[str, Any]]:
        """One for each figure of the scorecard, with a column for each scenario."""
        columns = {
            name: {each.key: each.value for each in study.scores} for name, study in self.studies.items()
        }
        keys = dict.fromkeys(key for column in columns.values() for key in column)
        return [
            {"figure": key, **{name: column.get(key) for name, column in columns.items()}} for key in keys
        ]

    def to_frame(self) -> pd.DataFrame:
        return super().to_frame().set_index("figure")

    def to_json(self) -> dict[str, Any]:
        from setup_solver.analysis.comparison import figures_of

        def entry(label: str, card: Scorecard) -> dict[str, Any]:
            study = self.studies[label]
            return {
                "name": study.scenario.name,
                "label": label,
                "feasible": study.feasible,
                "conflict": [each.to_json() for each in study.report.violations],
                "figures": {each.key: each.value for each in figures_of(study)},
                "lean": card.lean,
                "scorecard": card_json(card),
            }

        return {"format": FORMAT, "scenarios": [entry(*each) for each in self.cards.items()]}

    def save(self, path: str | Path) -> None:
        """Write the page as .html, or the figures as .csv."""
        from setup_solver.views.sweep.table import csv_text

        if Path(path).suffix.lower() == ".csv":
            write_atomically(path, csv_text(self.rows()))
        else:
            super().save(path)

    def _layout(self) -> Layout:
        from setup_solver.views.balance.layout import comparison_layout

        return comparison_layout(self.cards, list(self.studies.values()))


def _labels(scenarios: Sequence[Scenario]) -> list[str]:
    """Their names, with a number on each that would not head a column of its own."""
    names = ["figure", *(each.name for each in scenarios)]
    return [f"{name} ({number})" if names.count(name) > 1 else name for number, name in enumerate(names)][1:]


def compare(
    *scenarios: ScenarioSource | Iterable[ScenarioSource],
    thorough: bool = False,
    time_limit: float | None = None,
) -> CompareResult:
    """The scorecards of several scenarios, given one by one or as a list, each beside the first."""
    from setup_solver.analysis.study import Depth

    listed = [one for each in scenarios for one in ([each] if isinstance(each, ScenarioSource) else each)]
    if not 1 <= len(listed) <= MOST_COMPARED:
        raise InputError(f"Compare from 1 to {MOST_COMPARED} scenarios. A sweep takes more variants of one.")
    loaded, depth = [*map(scenario_from, listed)], Depth(details=False, thorough=thorough)
    with until(deadline_in(time_limit)):
        return CompareResult(
            {label: studied(each, depth) for label, each in zip(_labels(loaded), loaded, strict=True)}
        )
