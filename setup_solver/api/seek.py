"""Goal seeking: the smallest change to a scenario that brings a figure to a target."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from setup_solver.api.scorecard import REFERENCE, Paged, studied
from setup_solver.api.sheets import ScenarioSource, scenario_from
from setup_solver.api.sweep import Progress, reloaded
from setup_solver.game.errors import InputError, Problem, fold, nearest
from setup_solver.game.scenario import Scenario
from setup_solver.game.shapes import shown
from setup_solver.rules.findings import FORMAT
from setup_solver.solver.clock import deadline_in, until

if TYPE_CHECKING:
    from setup_solver.analysis.study import Depth, Study
    from setup_solver.analysis.sweep.goal import Goal
    from setup_solver.analysis.sweep.variant import Variant
    from setup_solver.views.balance.layout import Layout

DISTANCE = "distance"
_MODELLED = "The figure comes from the model of the first turn, not from the combat rules."


@dataclass(frozen=True, repr=False)
class SeekResult(Paged):
    scenario: Scenario
    goal: Goal
    # The scenario as it is, and then the variants from the smallest change up to the answer, if any.
    tried: Sequence[Variant]
    # How many steps each of those changes, and the settings that make it.
    sizes: Sequence[int]
    _settings: Sequence[Sequence[str]]
    # What the varied and linked keys hold in the scenario.
    before: Mapping[str, Any]
    note: str = ""
    resumed: int = 0

    @cached_property
    def _nearest(self) -> list[int]:
        known = [number for number, each in enumerate(self.tried) if self.goal.value(each) is not None]
        return sorted(known, key=lambda number: self.goal.miss(self.tried[number]))

    @property
    def best(self) -> Variant | None:
        """The smallest change that reaches the target, or else the nearest miss."""
        return self.tried[self._nearest[0]] if self._nearest else None

    @property
    def reached(self) -> bool:
        return self.best is not None and not self.goal.miss(self.best)

    @property
    def value(self) -> float | None:
        """The figure after that change."""
        return self.goal.value(self.best) if self.best else None

    @property
    def settings(self) -> list[str]:
        """That change, as `load_scenario` and `--set` take it."""
        return list(self._settings[self._nearest[0]]) if self._nearest else []

    def rows(self) -> list[dict[str, Any]]:
        """One for each variant tried."""
        return [
            {
                **self.before,
                **each.facts,
                "size": size,
                "verdict": each.verdict,
                "value": self.goal.value(each),
            }
            for each, size in zip(self.tried, self.sizes, strict=True)
        ]

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "scenario": self.scenario.name,
            **{key: getattr(self.goal, key) for key in ("figure", "target", "reach")},
            "reached": self.reached,
            "start": self.goal.value(self.tried[0]),
            "value": self.value,
            "facts": self.best and dict(self.best.facts),
            "settings": self.settings,
            "note": self.note,
            "tried": self.rows(),
        }

    def _layout(self) -> Layout:
        from setup_solver.views.balance.goal import goal_layout

        ranked = [self.tried[number] for number in self._nearest]
        return goal_layout(self.goal, self.tried, ranked, self.before, self.note)


def _figure_named(name: str, study: Study, depth: Depth) -> str:
    from setup_solver.analysis.comparison import figures_of

    # Without a legal setup a scenario lacks figures that a change may give it.
    studies = [study] if study.feasible else [study, studied(scenario_from(REFERENCE), depth)]
    names = {fold(each.key): each.key for one in studies for each in figures_of(one)} | {DISTANCE: DISTANCE}
    if fold(name) not in names:
        message = f"{shown(name)} is no figure of this scenario. `compare` lists those of the scorecard."
        raise InputError(Problem(message, suggestion=nearest(name, names.values())))
    return names[fold(name)]


def _outcome(study: Study, figure: str, reference: Mapping[str, float]) -> dict[str, Any]:
    from setup_solver.analysis.scorecard.card import distance, known_figures
    from setup_solver.analysis.sweep.variant import outcome_of

    outcome = outcome_of(study)
    figures = outcome["figures"] | {DISTANCE: distance(known_figures(study.scores), reference)}
    unknown = figure in {each.key for each in study.scores if each.partial}
    return outcome | {"figures": {figure: None if unknown else figures.get(figure)}}


def _analyse(depth: Depth, figure: str, reference: Mapping[str, float], scenario: Scenario) -> dict[str, Any]:
    return _outcome(studied(scenario, depth), figure, reference)


def seek(
    scenario: ScenarioSource,
    figure: str,
    target: float,
    vary: Mapping[str, Iterable[Any] | None] | Iterable[str] | str,
    *,
    reach: str = "exactly",
    link: Mapping[str, Iterable[str] | str] | None = None,
    most_keys: int | None = None,
    against: ScenarioSource = REFERENCE,
    settings: Iterable[str] = (),
    thorough: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> SeekResult:
    """The smallest change to the keys in `vary` that brings a figure to the target, or the nearest miss.

    `figure` is a column of a sweep, or "distance": that of the whole scorecard from `against`'s.
    `reach` is "exactly", "at least" or "at most". A key without values takes those around its own.
    `link` and going on after an interruption are as in `sweep`.
    """
    from setup_solver.analysis.scorecard.card import known_figures
    from setup_solver.analysis.study import Depth
    from setup_solver.analysis.sweep.current import current_value
    from setup_solver.analysis.sweep.goal import Candidates, Goal, Search
    from setup_solver.analysis.sweep.journal import Journal
    from setup_solver.analysis.sweep.runner import Runner
    from setup_solver.analysis.sweep.snapshot import Snapshot

    deadline, runner = deadline_in(time_limit), Runner(workers, scheduler, progress)
    goal, base = Goal(figure, target, reach), reloaded(scenario, settings)
    keys = vary if isinstance(vary, Mapping) else dict.fromkeys([vary] if isinstance(vary, str) else vary)
    candidates, snapshot = Candidates(base, keys, link or {}, most_keys), Snapshot.of(base)
    grid = candidates.grid
    grid.refuse_bad_values(snapshot, candidates.stated)
    with until(deadline):
        depth = Depth(details=False, thorough=thorough)
        start = studied(base, depth)
        goal = replace(goal, figure=_figure_named(figure, start, depth))
        whole = goal.figure == DISTANCE
        reference = known_figures(studied(scenario_from(against), depth).scores) if whole else {}
        modelled = any(each.modelled and each.key == goal.figure for each in start.scores)
        depth = replace(depth, odds=whole or modelled or not start.feasible)
        journal = Journal(snapshot, grid, None, [goal.figure, reference, thorough])
        search = Search(goal, candidates.sizes)
        analyse = partial(_analyse, depth, goal.figure, reference)
        _, resumed = runner.run(analyse, journal, list(candidates.sizes), search.is_over)
    journal.discard()
    return SeekResult(
        base,
        goal,
        list(search.tried.values()),
        [candidates.sizes[index] for index in search.tried],
        [grid.settings(index) for index in search.tried],
        {key: current_value(base, key) for key in (*grid.axes, *(each.key for each in grid.links))},
        _MODELLED * modelled,
        resumed,
    )
