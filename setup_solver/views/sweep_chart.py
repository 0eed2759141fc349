"""A sweep as a chart: which variants have a legal setup, and how the figures move."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from setup_solver.analysis.sweep.variant import Variant
from setup_solver.views.charts import BLUE, GRAY, GREEN, INK, ORANGE, PURPLE, SKY, VERMILION, label
from setup_solver.views.sweep_table import outcome_words, sweep_headline, value_words

_MOST_SERIES, _MOST_TICKS, _MOST_CAUSES = 12, 12, 6
_COLORS = (BLUE, ORANGE, GREEN, PURPLE, SKY, INK)
_MARKERS = "os^Dv"
_FAILURE_MARKERS = "X^vP<>"
Series = dict[str, dict[int, Variant]]


def _arranged(variants: Sequence[Variant]) -> tuple[str, list[str], Series]:
    """The key with the most values runs along the chart; each combination of the others is a series."""
    values = {key: {value_words(each.facts[key]): None for each in variants} for key in variants[0].facts}
    along = max(values, key=lambda key: len(values[key]))
    columns = {words: column for column, words in enumerate(values[along])}
    series: Series = defaultdict(dict)
    for each in variants:
        name = ", ".join(value_words(value) for key, value in each.facts.items() if key != along)
        series[name][columns[value_words(each.facts[along])]] = each
    return along, list(columns), series


def _along_axis(axes: Axes, key: str, ticks: list[str]) -> None:
    step = math.ceil(len(ticks) / _MOST_TICKS)
    shown = [label(each, 24) for each in ticks[::step]]
    slanted = sum(map(len, shown)) > 36
    axes.set_xticks(
        range(0, len(ticks), step), shown, rotation=20 * slanted, ha="right" if slanted else "center"
    )
    axes.set(xlim=(-0.5, len(ticks) - 0.5), xlabel=label(key, 50))


def _verdict_panel(axes: Axes, series: Series, others: str) -> None:
    points: dict[str, list[tuple[int, int]]] = defaultdict(list)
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
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=not name.endswith("ratio")))
    axes.grid(axis="y")
    return lines


def draw_sweep(figure: Figure, variants: Sequence[Variant], names: Sequence[str]) -> None:
    """A panel of verdicts, and one for each figure named."""
    along, ticks, every = _arranged(variants)
    series = dict(list(every.items())[:_MOST_SERIES])
    others = label(", ".join(key for key in variants[0].facts if key != along), 60)
    heights = [1.9 + 0.16 * len(series), *[2.4] * math.ceil(len(names) / 2), *[0.7] * bool(names and others)]
    figure.set_size_inches(figure.get_figwidth(), sum(heights))
    figure.set_layout_engine("constrained")
    rows = figure.subfigures(len(heights), squeeze=False, height_ratios=heights)[:, 0]
    left_out = f" (the first {len(series)} of {len(every):,} rows are drawn)" * (len(every) > len(series))
    figure.suptitle(sweep_headline(variants) + left_out, size=12, weight="bold")
    panels = [rows[0].add_subplot()]
    _verdict_panel(panels[0], series, others)
    lines: list[Line2D] = []
    for index, name in enumerate(names):
        panels.append(rows[1 + index // 2].add_subplot(1, min(len(names), 2), 1 + index % 2))
        lines = _figure_panel(panels[-1], series, name)
    for axes in panels:
        _along_axis(axes, along, ticks)
    if lines and others:
        rows[-1].legend(lines, [label(name, 24) for name in series], title=others, loc="center", ncols=6)
