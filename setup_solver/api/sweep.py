"""The balance report's figures over a grid of variants."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from setup_solver.api.result import Chart, Tabular
from setup_solver.api.scorecard import studied
from setup_solver.api.sheets import ScenarioSource
from setup_solver.files.atomic import atomic_file
from setup_solver.files.scenarios import load_scenario
from setup_solver.game.errors import InputError, Problem, nearest
from setup_solver.game.scenario import Scenario
from setup_solver.game.shapes import shown
from setup_solver.rules.findings import FORMAT
from setup_solver.solver.clock import deadline_in, until
from setup_solver.views.notebook import table_html

if TYPE_CHECKING:
    from setup_solver.analysis.sweep.variant import Variant

_TABLE_SUFFIXES, _CHART_SUFFIXES = (".csv", ".json", ".jsonl"), (".svg", ".png")
_CHARTED_FIGURES, _CHART_INCHES = 6, 9
# Given the variants as they finish and how many there are to do, it passes them on.
Progress = Callable[[Iterator[Any], int], Iterable[Any]]


def _suffix(path: Path, allowed: Sequence[str]) -> str:
    if path.suffix.lower() not in allowed:
        raise InputError(Problem(f"The name must end in {' or '.join(allowed)}.", str(path)))
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(Problem("Give the name of a file, in a folder that exists.", str(path)))
    return path.suffix.lower()


@dataclass(frozen=True, repr=False)
class SweepResult(Tabular):
    """The variants in grid order. `resumed` of them come from an interrupted run."""

    scenario: Scenario
    variants: Sequence[Variant]
    resumed: int = 0

    def rows(self) -> list[dict[str, Any]]:
        """One for each variant, with a column for each varied key and each figure."""
        return [each.row() for each in self.variants]

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "scenario": self.scenario.name,
            "variants": [each.to_json() for each in self.variants],
        }

    def to_text(self) -> str:
        from setup_solver.views.sweep.table import sweep_text

        return sweep_text(self.variants)

    def _repr_html_(self) -> str:
        from setup_solver.views.sweep.table import summary_rows, sweep_headline

        return table_html(sweep_headline(self.variants), summary_rows(self.variants))

    def save(self, path: str | Path) -> None:
        """Write the table as .csv, .json or .jsonl."""
        from setup_solver.views.sweep.table import sweep_csv

        suffix = _suffix(Path(path), _TABLE_SUFFIXES)
        objects = [self.to_json()] if suffix == ".json" else (each.to_json() for each in self.variants)
        lines = (
            [sweep_csv(self.variants)] if suffix == ".csv" else (f"{json.dumps(each)}\n" for each in objects)
        )
        with atomic_file(path) as file:
            file.writelines(line.encode("utf-8", "backslashreplace") for line in lines)

    def _charted(self, figures: Iterable[str] | str) -> list[str]:
        from setup_solver.views.sweep.table import changing_figures

        names = [figures] if isinstance(figures, str) else list(figures)
        known = {name: None for each in self.variants for name in each.figures} if names else {}
        if unknown := [name for name in names if name not in known]:
            raise InputError(
                *(
                    Problem(f"{shown(name)} is no figure.", suggestion=nearest(name, known))
                    for name in unknown
                )
            )
        return names or changing_figures(self.variants)[:_CHARTED_FIGURES]

    def chart(self, figures: Iterable[str] | str = ()) -> Chart:
        """Which variants have a legal setup, and some figures: by default, those that change."""
        from setup_solver.views.charts import figure_of, svg_of
        from setup_solver.views.sweep.chart import draw_sweep

        with figure_of(_CHART_INCHES, 1) as figure:
            draw_sweep(figure, self.variants, self._charted(figures))
            return Chart(svg_of(figure, f"A sweep of {self.scenario.name}"))

    def save_chart(self, path: str | Path, figures: Iterable[str] | str = ()) -> None:
        """Write the chart as .svg or .png."""
        from setup_solver.views.charts import figure_of
        from setup_solver.views.sweep.chart import draw_sweep

        if _suffix(Path(path), _CHART_SUFFIXES) == ".svg":
            self.chart(figures).save(path)
            return
        with figure_of(_CHART_INCHES, 1) as figure, atomic_file(path) as file:
            draw_sweep(figure, self.variants, self._charted(figures))
            figure.savefig(file, format="png", dpi=150)


def _analyse(thorough: bool, scenario: Scenario) -> dict[str, Any]:
    from setup_solver.analysis.study import Depth
    from setup_solver.analysis.sweep.variant import outcome_of

    return outcome_of(studied(scenario, Depth(thorough=thorough)))


def reloaded(scenario: ScenarioSource, settings: Iterable[str]) -> Scenario:
    """Variants are made from a scenario's files, so a loaded one is read again."""
    settings = [settings] if isinstance(settings, str) else settings
    if isinstance(scenario, Scenario):
        return load_scenario(scenario.source, [*scenario.settings, *settings])
    return load_scenario(scenario, settings)


def read_variations(
    vary: Iterable[str], link: Iterable[str], bare_keys: bool = False
) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """The arguments `vary` and `link`, from options as a command takes them."""
    from setup_solver.analysis.sweep.grid import read_axes
    from setup_solver.analysis.sweep.links import read_links

    return read_axes(vary, bare_keys), read_links(link)


def sweep(
    scenario: ScenarioSource,
    vary: Mapping[str, Iterable[Any]],
    *,
    link: Mapping[str, Iterable[str] | str] | None = None,
    settings: Iterable[str] = (),
    output: str | Path | None = None,
    chart: str | Path | None = None,
    thorough: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> SweepResult:
    """Analyse every combination of the values in `vary`, whose keys are those of a setting.

    `link` gives a varied key others that move by as much, or with a minus before them the opposite way.
    If it is interrupted, or the time limit for the whole grid passes, the same call goes on from there.
    A loaded scenario is read again from its files.
    """
    from setup_solver.analysis.sweep.grid import Grid
    from setup_solver.analysis.sweep.journal import Journal
    from setup_solver.analysis.sweep.runner import Runner
    from setup_solver.analysis.sweep.snapshot import Snapshot

    deadline, grid, runner = deadline_in(time_limit), Grid.of(vary), Runner(workers, scheduler, progress)
    for path, allowed in ((output, _TABLE_SUFFIXES), (chart, _CHART_SUFFIXES)):
        if path:
            _suffix(Path(path), allowed)
    base = reloaded(scenario, settings)
    snapshot, grid = Snapshot.of(base), grid.within(base, link or {})
    grid.refuse_bad_values(snapshot, grid.axes)

    journal = Journal(snapshot, grid, Path(output) if output else None, thorough)
    with until(deadline):
        done, resumed = runner.run(partial(_analyse, thorough), journal, range(grid.size))
    result = SweepResult(base, [done[index] for index in range(grid.size)], resumed)
    if output:
        result.save(output)
    if chart:
        result.save_chart(chart)
    journal.discard()
    return result
