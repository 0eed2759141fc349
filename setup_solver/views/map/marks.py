"""What is drawn over places: numbered findings, and heat."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from setup_solver.game.board import Board
from setup_solver.rules.findings import Finding, Report
from setup_solver.views.map.geometry import Box, center, hex_steps
from setup_solver.views.map.markup import escaped, path, text, tooltip
from setup_solver.views.map.palette import HEAT


class Mark(NamedTuple):
    number: int
    # "violation" or "undecided".
    style: str
    finding: Finding

    @property
    def places(self) -> tuple[str, ...]:
        """Counters that are missing from a sheet are no fault of the places that hold the rest."""
        found = self.finding
        return () if found.kind == "forces" and (found.have or 0) < (found.min or 0) else found.places


class Shape(NamedTuple):
    """A hex or a panel's row, with the points for a badge and for a figure."""

    steps: str
    corner: tuple[int, int]
    middle: tuple[int, int]


def shape_of(name: str, board: Board, rows: Mapping[str, Box]) -> Shape:
    if row := rows.get(name):
        middle = (row.left + row.width // 2, row.top + row.height // 2)
        return Shape(row.grown(-2).steps, (row.left + 4, row.top + 6), middle)
    x, y = center(board.places[name])
    return Shape(hex_steps(board.places[name]), (x, y - 37), (x, y))


def marks_of(report: Report | None) -> list[Mark]:
    """Violations and then undecided findings, numbered from 1."""
    if report is None:
        return []
    styled = [("violation", each) for each in report.violations]
    styled += [("undecided", each) for each in report.undecided]
    return [Mark(number, *each) for number, each in enumerate(styled, 1)]


def badge(x: int, y: int, mark: Mark) -> str:
    """Round for a violation, and square for an undecided finding."""
    rounding = 11 if mark.style == "violation" else 2
    return (
        f'<rect class="badge {mark.style}" x="{x - 11}" y="{y - 11}" width="22" height="22" rx="{rounding}"/>'
    ) + text(x, y + 4, str(mark.number), "badge-number")


def marked_places(marks: Sequence[Mark], board: Board, rows: Mapping[str, Box]) -> tuple[str, str]:
    """The outlines of the places that findings concern, and their numbers."""
    by_place = defaultdict(list)
    for mark in marks:
        for name in mark.places:
            by_place[name].append(mark)
    outlines, badges = [], []
    for name, own in by_place.items():
        shape = shape_of(name, board, rows)
        x, y = shape.corner
        about = tooltip("\n".join(f"{each.number}. {each.finding.message}" for each in own))
        row = "".join(badge(x + 20 * index, y, each) for index, each in enumerate(own[:3]))
        outlines.append(path(shape.steps, f"mark {own[0].style}"))
        badges.append(f'<g data-marked="{escaped(name)}">{about}{row}</g>')
    return "".join(outlines), "".join(badges)


def heat_figure(value: float) -> str:
    return f"{value:.0f}" if value >= 10 else f"{value:.2g}" if value >= 0.1 else f"{value:.2f}"


def heat_shades(heat: Mapping[str, float], board: Board, rows: Mapping[str, Box]) -> str:
    hottest = heat_scale(heat, rows)
    parts = []
    for name, value in heat.items():
        shape = shape_of(name, board, rows)
        step = min(int(value / hottest * len(HEAT)), len(HEAT) - 1)
        x, y = shape.middle
        parts.append(
            f'<g data-heat="{escaped(name)}">{tooltip(f"{name}: {value:.3g}")}'
            + path(shape.steps, "hex", HEAT[step])
            + text(x, y + 5, heat_figure(value), "heat-value on-dark" if step > 2 else "heat-value")
            + "</g>"
        )
    return "".join(parts)


def heat_scale(heat: Mapping[str, float], rows: Mapping[str, Box]) -> float:
    """The value of the darkest shade. Hexes set it, since a panel can hold a whole army."""
    return max([value for name, value in heat.items() if name not in rows] or heat.values(), default=0)
