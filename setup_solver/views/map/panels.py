"""Panels beside the map: the Pacific areas, the boxes, and units that a sheet lists by a European area."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from setup_solver.game.nations import NEUTRAL
from setup_solver.game.scenario import Scenario
from setup_solver.views.map.counters import COUNTER_SIZE, Stack, counter
from setup_solver.views.map.geometry import Box
from setup_solver.views.map.markup import escaped, path, shortened, text, tooltip
from setup_solver.views.map.palette import livery

GAP = 16
_HEADER, _LABEL, _ACROSS, _PITCH = 28, 104, 5, COUNTER_SIZE + 5
_WIDTH = _LABEL + _ACROSS * _PITCH + 3
COLUMN_WIDTH = _WIDTH + GAP
_BY_AREA = "Europe, hex not given"


class Panel(NamedTuple):
    name: str
    controller: str
    places: list[str]


def panels_for(scenario: Scenario, used: Collection[str], every: bool) -> list[Panel]:
    """The panels that show the used places off the hex grid, or every panel."""
    board = scenario.board
    rows: dict[str, list[str]] = defaultdict(list)
    for spot in board.spots_in(board.everywhere.certain & ~board.kind_masks["hex"]):
        if every or spot.name in used:
            rows[spot.area].append(spot.name)
    for name in sorted(used):
        if name not in board.places:
            rows[board.place_or_area(name).name].append(name)
        elif (place := board.places[name]).kind == "spread":
            rows[_BY_AREA if place.mask & board.kind_masks["hex"] else name].append(name)
    return [Panel(name, scenario.control.get(name, ""), places) for name, places in rows.items()]


class PanelLayout:
    """Panels in columns, with a row for each place."""

    def __init__(self, panels: Sequence[Panel], stacks: Mapping[str, Sequence[Stack]]) -> None:
        self._panels, self._stacks = panels, stacks
        self.rows: dict[str, Box] = {}
        self.frames: list[Box] = []

    def _row_height(self, place: str) -> int:
        return max(ceil(len(self._stacks.get(place, ())) / _ACROSS), 1) * _PITCH + 3

    def _height(self, panel: Panel) -> int:
        return _HEADER + sum(map(self._row_height, panel.places)) + GAP

    def columns_within(self, height: int) -> int:
        return ceil(sum(map(self._height, self._panels)) / height)

    def arrange(self, left: int, top: int, columns: int, steady: bool) -> None:
        """Fill the columns evenly. If steady, a panel's column does not depend on the counters."""
        weights = [len(each.places) + 1 if steady else self._height(each) for each in self._panels]
        if steady and self._panels and self._panels[-1].name == _BY_AREA:
            weights[-1] = 0
        tops, before, total = [top] * columns, 0, sum(weights)
        for panel, weight in zip(self._panels, weights, strict=True):
            column = min(int((before + weight / 2) * columns / total), columns - 1)
            before += weight
            x, y = left + column * COLUMN_WIDTH, tops[column] + _HEADER
            for place in panel.places:
                self.rows[place] = Box(x, y, _WIDTH, self._row_height(place))
                y = self.rows[place].bottom
            self.frames.append(Box(x, tops[column], _WIDTH, y - tops[column]))
            tops[column] = y + GAP

    def drawn(self) -> str:
        return "".join(map(self._panel, self._panels, self.frames))

    def _panel(self, panel: Panel, frame: Box) -> str:
        look = livery(panel.controller or NEUTRAL)
        parts = [
            path(frame._replace(height=_HEADER).steps, "header", look.land),
            text(frame.left + 8, frame.top + 20, shortened(panel.name, 28), "panel-name"),
            text(frame.right - 8, frame.top + 19, look.code or panel.controller, "panel-owner"),
        ]
        for place in panel.places:
            row = self.rows[place]
            label = "anywhere" if place == panel.name else place.removeprefix(f"{panel.name} ")
            parts.append(
                f'<path class="row" data-place="{escaped(place)}" d="{row.steps}">{tooltip(place)}</path>'
            )
            if panel.places != [panel.name]:
                parts.append(text(row.left + 8, row.top + 28, shortened(label, 15), "row-name"))
        return f'<g data-panel="{escaped(panel.name)}">{"".join(parts)}{path(frame.steps, "panel")}</g>'

    def counters(self, place: str) -> str:
        row = self.rows[place]
        return "".join(
            counter(
                stack,
                place,
                row.left + _LABEL + index % _ACROSS * _PITCH,
                row.top + 4 + index // _ACROSS * _PITCH,
                COUNTER_SIZE,
            )
            for index, stack in enumerate(self._stacks[place])
        )
