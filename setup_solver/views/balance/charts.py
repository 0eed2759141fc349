"""The balance report's charts."""

from __future__ import annotations

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from setup_solver.analysis.holdings import Holding
from setup_solver.analysis.scorecard.score import UNKNOWN
from setup_solver.analysis.study import Study
from setup_solver.views.balance.tables import measure_name, range_words
from setup_solver.views.charts import BLUE, GRAY, INK, ORANGE, PALE, SKY, VERMILION, figure_of, label, svg_of

_WIDTH, _ROW, _ABOVE, _BELOW = 9.0, 0.24, 0.4, 0.45
_MOST_FRONTS = 20
_FORCE_PARTS = (
    ("tied down", VERMILION, ""),
    ("free, but due", ORANGE, "////"),
    ("free", BLUE, ""),
    ("allowable", PALE, ""),
    ("delayed", "white", "...."),
)


def _height(rows: float) -> float:
    return rows * _ROW + _ABOVE + _BELOW


def _bar_axes(figure: Figure, rows: float, left: float, unit: str) -> Axes:
    height = _height(rows)
    axes = figure.add_axes((left, _BELOW / height, 0.98 - left, rows * _ROW / height))
    axes.set(ylim=(rows - 0.4, -0.6), yticks=[], xlabel=unit)
    axes.grid(axis="x")
    return axes


def _name_row(axes: Axes, row: float, name: str, at: float = -0.01, bold: bool = False) -> None:
    place, weight = axes.get_yaxis_transform(), "bold" if bold else "normal"
    axes.text(at, row, name, transform=place, ha="left" if bold else "right", va="center", weight=weight)


def _key(axes: Axes, handles: list[Patch]) -> None:
    axes.legend(handles=handles, ncols=len(handles), loc="lower left", bbox_to_anchor=(0, 1), borderpad=0)


def fronts_chart(study: Study) -> str:
    """Each side's least, and the stretch from there to its most."""
    fronts = study.war_fronts[:_MOST_FRONTS]
    rows = max(len(fronts), 1) * 2.6 - 0.6
    measures = dict.fromkeys(measure_name(side.selection.measure) for front in fronts for side in front.sides)
    longest = max([side.max or side.min or 0 for front in fronts for side in front.sides] + [1])
    with figure_of(_WIDTH, _height(rows)) as figure:
        axes = _bar_axes(figure, rows, 0.34, " or ".join(measures))
        axes.set_xlim(0, longest * 1.25)
        for number, front in enumerate(fronts):
            _name_row(axes, number * 2.6, label(front.name, 26), -0.52, bold=True)
            for row, side in zip((number * 2.6, number * 2.6 + 1), front.sides, strict=True):
                least, end = side.min or 0, side.max or side.min or 0
                axes.barh([row, row], [least, end - least], 0.75, [0, least], color=[BLUE, SKY])
                words = range_words(side) + f" {measure_name(side.selection.measure)}" * (len(measures) > 1)
                axes.text(
                    end + longest / 80, row, words, va="center", color=GRAY if side.max is None else INK
                )
                _name_row(axes, row, label(side.name, 18))
        _key(axes, [Patch(color=BLUE, label="in every legal setup"), Patch(color=SKY, label="in some")])
        return svg_of(figure, "The least and most that each side can bring to each front")


def trade_off_chart(study: Study) -> str:
    """For each aim on one front, what is left for another."""
    shown = study.trade_offs[:_MOST_FRONTS]
    rows = max(sum(len(each.steps) + 1.4 for each in shown) - 0.4, 1)
    measures = dict.fromkeys(measure_name(each.measure) for each in shown)
    longest = max([step.left for each in shown for step in each.steps] + [1])
    with figure_of(_WIDTH, _height(rows)) as figure:
        axes = _bar_axes(figure, rows, 0.34, f"{' or '.join(measures)} left")
        axes.set_xlim(0, longest * 1.15)
        row = 0.0
        for each in shown:
            _name_row(
                axes, row, label(f"{each.side}: what is left for {each.other_front}", 70), -0.52, bold=True
            )
            for step in each.steps:
                row += 1
                axes.barh(row, step.left, 0.75, color=BLUE)
                axes.text(step.left + longest / 80, row, str(step.left), va="center")
                _name_row(axes, row, label(f"with {step.aim}"))
            row += 1.4
        return svg_of(figure, "What is left for one front, with each aim on another")


def _force_parts(holding: Holding) -> list[int]:
    tied, due, free, allowable, delayed = (
        holding.figure(state, "brps") or 0 for state in ("tied", "due", "free", "allowable", "delayed")
    )
    return [tied, due, max(free - due, 0), allowable, delayed]


def forces_chart(study: Study) -> str:
    """The BRPs of every nation but the neutral minor countries and the unknown lesser ones."""
    nations = study.scenario.nations
    shown = [
        each
        for each in study.nations
        if nations[each.name].status == "major" or (each.at_start and each.side != "neutral")
    ]
    parts = [_force_parts(each) for each in shown]
    longest = max([*map(sum, parts), 1])
    with figure_of(_WIDTH, _height(len(shown))) as figure:
        axes = _bar_axes(figure, len(shown), 0.15, "BRPs")
        axes.set_xlim(0, longest * 1.2)
        for row, (holding, sizes) in enumerate(zip(shown, parts, strict=True)):
            for index, (size, (_, color, hatch)) in enumerate(zip(sizes, _FORCE_PARTS, strict=True)):
                if size:
                    axes.barh(row, size, 0.72, sum(sizes[:index]), color=color, hatch=hatch, ec=GRAY, lw=0.5)
            known = holding.at_start is not None
            words = f"{sum(sizes)}{'+' * ('brps' in holding.open_ended)}" if known else UNKNOWN
            words = f"the rest is {words}" if any(sizes) and not known else words
            axes.text(sum(sizes) + longest / 80, row, words, va="center", color=INK if known else GRAY)
            _name_row(axes, row, holding.name)
        _key(
            axes,
            [
                Patch(fc=color, ec=GRAY, lw=0.5, hatch=hatch, label=name)
                for name, color, hatch in _FORCE_PARTS
            ],
        )
        return svg_of(figure, "Each nation's BRPs: tied down, due, free, allowable and delayed")
