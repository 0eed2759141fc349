"""A sweep as a chart: which variants have a legal setup, and how the figures move."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle, pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from setup_solver.analysis.sweep.variant import Variant
from setup_solver.views.charts import BLUE, GRAY, GREEN, INK, ORANGE, PURPLE, SKY, VERMILION, label
from setup_solver.views.sweep.table import outcome_words, sweep_headline, value_words

_MOST_SERIES, _MOST_TICKS, _MOST_CAUSES = 12, 12, 6
_COLORS = (BLUE, ORANGE, GREEN, PURPLE, SKY, INK)
_MARKERS = "os^Dv"
_FAILURE_MARKERS = "X^vP<>"
# Each line of the chart, with its variants by where they stand along it.
Series = dict[str, dict[float, Variant]]


class _Arrangement:
    """The key with the most values runs along the chart; each combination of the others is a series."""

    def __init__(self, variants: Sequence[Variant]) -> None:
        values = {key: [value_words(each.facts[key]) for each in variants] for key in variants[0].facts}
        self.along = along = max(values, key=lambda key: len(set(values[key])))
        count = len(set(values[along]))
        # A linked key, or one with a single value, tells no two series apart.
        self.others = [
            key for key in values if len(set(zip(values[along], values[key], strict=True))) > count
        ]
        ticks = {value_words(each.facts[along]): each.facts[along] for each in variants}
        self._to_scale = all(type(each) in (int, float) for each in ticks.values())
        self._places = ticks if self._to_scale else {words: column for column, words in enumerate(ticks)}
        self.series: Series = defaultdict(dict)
        for each in sorted(variants, key=self._place):
            self.series[", ".join(value_words(each.facts[key]) for key in self.others)][self._place(each)] = (
                each
            )

    def _place(self, variant: Variant) -> float:
        place: float = self._places[value_words(variant.facts[self.along])]
        return place

    def label_axis(self, axes: Axes) -> None:
        places = sorted(self._places.values())
        span = places[-1] - places[0] or 1
        crowded = any(later - earlier < span / _MOST_TICKS for earlier, later in pairwise(places))
        if self._to_scale and crowded:
            axes.xaxis.set_major_locator(MaxNLocator(_MOST_TICKS // 2, integer=True))
        else:
            ticks = list(self._places)[:: 1 if self._to_scale else math.ceil(len(places) / _MOST_TICKS)]
            shown = [label(each, 24) for each in ticks]
            slanted = sum(map(len, shown)) > 36
            turned: dict[str, Any] = {"rotation": 20, "ha": "right"} if slanted else {}
            axes.set_xticks([self._places[each] for each in ticks], shown, **turned)
        margin = span / 20 if self._to_scale else 0.5
        axes.set(xlim=(places[0] - margin, places[-1] + margin), xlabel=label(self.along, 50))


def _verdict_panel(axes: Axes, series: Series, others: str) -> None:
    points: dict[str, list[tuple[float, int]]] = defaultdict(list)
    for row, variants in enumerate(series.values()):
        for column, each in variants.items():
            words = outcome_words(each)
            known = each.feasible or words in points or len(points) < _MOST_CAUSES
            points[words if known else "no, or not known, for other reasons"].append((column, row))
    handles: list[Line2D] = []
    failures = cycle(_FAILURE_MARKERS)
    for words, spots in points.items():
        marker, color = (
            ("o", BLUE) if words == "yes" else (next(failures), VERMILION if words[:3] == "no:" else GRAY)
        )
        handles += axes.plot(*zip(*spots, strict=True), ls="", marker=marker, color=color, ms=7)
    axes.legend(handles, [label(words, 52) for words in points], loc="upper left", bbox_to_anchor=(1, 1))
    axes.set_yticks(
        range(len(series)) if others else [], [label(name, 24) for name in series] if others else []
    )
    axes.set_ylim(len(series) - 0.5, -0.5)
    axes.set_title(
        f"Is there a legal setup?{f'  Rows: {others}' if others else ''}", loc="left", weight="bold", size=10
    )


def _figure_panel(axes: Axes, series: Series, name: str) -> list[Line2D]:
    lines: list[Line2D] = []
    for variants, color, marker in zip(series.values(), cycle(_COLORS), cycle(_MARKERS)):
        values = (each.figures.get(name) if each.feasible else None for each in variants.values())
        heights = [math.nan if value is None else value for value in values]
        lines += axes.plot(list(variants), heights, color=color, marker=marker, ms=6, mfc="none")
    axes.set_title(label(name, 52), loc="left", weight="bold", size=10)
    whole = all(type(each.figures.get(name)) is not float for row in series.values() for each in row.values())
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=whole))
    axes.grid(axis="y")
    return lines


def draw_sweep(figure: Figure, variants: Sequence[Variant], names: Sequence[str]) -> None:
    """A panel for each figure named, under one of verdicts if those differ."""
    arranged = _Arrangement(variants)
    every, others = arranged.series, label(", ".join(arranged.others), 60)
    series = dict(list(every.items())[:_MOST_SERIES])
    outcomes = set(map(outcome_words, variants))
    verdicts = [1.9 + 0.16 * len(series)] * (len(outcomes) > 1)
    heights = [*verdicts, *[2.4] * math.ceil(len(names) / 2), *[0.7] * bool(names and others)] or [0.6]
    figure.set_size_inches(figure.get_figwidth(), sum(heights) + 0.3)
    figure.set_layout_engine("constrained")
    rows = figure.subfigures(len(heights), squeeze=False, height_ratios=heights)[:, 0]
    left_out = f" (the first {len(series)} of {len(every):,} rows are drawn)" * (len(every) > len(series))
    figure.suptitle(sweep_headline(variants) + left_out, size=12, weight="bold")
    panels, lines = list[Axes](), list[Line2D]()
    if verdicts:
        panels.append(rows[0].add_subplot())
        _verdict_panel(panels[0], series, others)
    elif not names:
        said = "No figure changes." if variants[0].feasible else f"In each: {label(variants[0].cause, 110)}"
        rows[0].text(0.5, 0.5, said, ha="center", va="center")
    for index, name in enumerate(names):
        panels.append(rows[len(verdicts) + index // 2].add_subplot(1, min(len(names), 2), 1 + index % 2))
        lines = _figure_panel(panels[-1], series, name)
    for axes in panels:
        arranged.label_axis(axes)
    if lines and others:
        rows[-1].legend(lines, [label(name, 24) for name in series], title=others, loc="center", ncols=6)
