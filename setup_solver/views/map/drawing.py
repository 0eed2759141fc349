"""Puts the layers of the map together.

Each layer is a group with `data-layer`. A hex or a panel's row has `data-place`. A counter has `data-at`,
`data-nation` and `data-units`, which holds a count and a `unit_key` on each line.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from setup_solver.game.board import Board
from setup_solver.game.places import Place
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.rules.findings import Report
from setup_solver.tactics.odds.threat import Threat
from setup_solver.tactics.threats import Threats
from setup_solver.views.map import legend, odds, terrain
from setup_solver.views.map.counters import counters_in_hex, stacks_by_place
from setup_solver.views.map.geometry import HEX_WIDTH, Box, bounds, center, hexes_of, window_on
from setup_solver.views.map.marks import heat_scale, heat_shades, marked_places, marks_of
from setup_solver.views.map.markup import escaped, layer, moved, path, shortened, text
from setup_solver.views.map.palette import DARK, PAPER, SEA, STYLE
from setup_solver.views.map.panels import COLUMN_WIDTH, GAP, PanelLayout, panels_for
from setup_solver.views.map.relief import Relief

_MARGIN, _HEADING_HEIGHT = 24, 44
_ALL_PANEL_COLUMNS, _COLUMNS_WITHOUT_MAP = 4, 3
# On a page wider than this the heading and the key grow with it, to stay legible when it is shown whole.
_READING_WIDTH = 1400


@lru_cache(maxsize=8)
def _whole_map(board: Board) -> Box:
    return bounds(hexes_of(board))


class _Page:
    """One drawing: what there is to show, and where it goes."""

    def __init__(
        self,
        scenario: Scenario,
        setup: Setup,
        report: Report | None,
        heat: Mapping[str, float],
        crop: bool,
        focus: Collection[str] = (),
    ) -> None:
        """With `focus`, only the part of the board round those hexes is shown."""
        self.scenario, self.board = scenario, scenario.board
        self.stacks, self.marks = stacks_by_place(scenario, setup), marks_of(report)
        self.heat = {name: value for name, value in heat.items() if value > 0}
        used = {*self.stacks, *self.heat, *(name for mark in self.marks for name in mark.places)}
        used = set(focus) or used
        crop = crop and bool(used)
        self.panels = PanelLayout(panels_for(scenario, used, every=not crop), self.stacks)
        self.window = _whole_map(self.board)
        columns = _ALL_PANEL_COLUMNS
        if crop:
            places = self.board.places
            if hexes := [places[name] for name in used if name in places and places[name].kind == "hex"]:
                self.window = window_on(hexes, self.window)
                columns = self.panels.columns_within(self.window.height)
            else:
                self.window, columns = Box(0, 0, 0, 0), _COLUMNS_WITHOUT_MAP
        if focus:
            shown = {each.name for each in self._hexes_within(self.window.grown(-HEX_WIDTH // 2))}
            self.stacks = {name: stacks for name, stacks in self.stacks.items() if name in shown}
        left = self.window.right + GAP if self.window.width else 0
        self.panels.arrange(left, self.window.top, columns, steady=not crop)
        bottom = max(each.bottom for each in (self.window, *self.panels.frames))
        right = left + columns * COLUMN_WIDTH - GAP
        self.body = self.window._replace(width=right - self.window.left, height=bottom - self.window.top)

    def setup_layers(self) -> dict[str, str]:
        counters = (
            self.panels.counters(name)
            if name in self.panels.rows
            else counters_in_hex(self.board.places[name], stacks)
            for name, stacks in self.stacks.items()
        )
        outlines, badges = marked_places(self.marks, self.board, self.panels.rows)
        return {
            "panels": self.panels.drawn(),
            "counters": "".join(counters),
            "outlines": outlines,
            "marks": badges,
        }

    def _hexes_within(self, box: Box) -> list[Place]:
        return [each for each in hexes_of(self.board) if self.window.width and box.holds(*center(each))]

    def _clipped(self, content: str) -> str:
        left, top, width, height = self.window
        frame = f'x="{left}" y="{top}" width="{width}" height="{height}" viewBox="{self.window.view_box}"'
        return f"<svg {frame}>{content}</svg>" if width else ""

    def body_and_key(self, threats: Mapping[str, str]) -> tuple[str, list[list[legend.Entry]]]:
        scenario, changing = self.scenario, self.setup_layers()
        hexes = self._hexes_within(self.window.grown(HEX_WIDTH))
        inner = self._hexes_within(self.window.grown(-HEX_WIDTH // 2))
        shown = sum(each.mask for each in hexes)
        garrisons = {} if any(threats.values()) else terrain.border_zones(scenario)
        zones = {name: zone for name, zone in garrisons.items() if zone.possible & shown}
        ground = path(self.window.steps, "sea", SEA) + terrain.land(scenario, hexes)
        if self.heat:
            ground += _inert(path(self.window.steps, "veil"))
        relief = Relief(scenario, hexes)
        printed = relief.tints() + relief.waters()
        printed += terrain.print_under_counters(scenario, inner, {*self.stacks, *self.heat})
        lines = layer("zones", terrain.zone_lines(zones, hexes))
        lines += layer("borders", relief.rivers() + terrain.borders(scenario, hexes) + relief.forts())
        layers = [
            self._clipped(layer("board", ground) + _inert(layer("print", printed))),
            layer("panels", changing["panels"]),
            layer("heat", heat_shades(self.heat, self.board, self.panels.rows)),
            _inert(layer("odds", threats["odds"])),
            _inert(self._clipped(lines)),
            layer("highlights", ""),
            _inert(layer("outlines", changing["outlines"])),
            layer("counters", changing["counters"]),
            _inert(layer("attack", threats["attack"])),
            layer("cities", terrain.city_names(inner)),
            _inert(self._clipped(relief.objectives()) + layer("odds-labels", threats["odds-labels"])),
            layer("marks", changing["marks"]),
        ]
        on_board = {stack.nation.name for stacks in self.stacks.values() for stack in stacks}
        key = [
            legend.heat_entries(heat_scale(self.heat, self.panels.rows)),
            legend.counter_entries([each for name, each in scenario.nations.items() if name in on_board]),
            legend.control_entries({terrain.controller_of(scenario, each) for each in hexes}),
            legend.board_entries(zones) if hexes else (),
            relief.key(),
        ]
        return "".join(layers), [list(group) for group in key]


def _inert(content: str) -> str:
    """Lets the pointer through to the hexes underneath."""
    return f'<g pointer-events="none">{content}</g>'


def setup_layers(scenario: Scenario, setup: Setup, report: Report | None = None) -> dict[str, str]:
    """The content of each layer that depends on the setup, to refresh a map drawn with `crop=False`."""
    return _Page(scenario, setup, report, {}, crop=False).setup_layers()


def draw_map(
    scenario: Scenario,
    setup: Setup | None = None,
    report: Report | None = None,
    *,
    heat: Mapping[str, float] | None = None,
    title: str = "",
    crop: bool = True,
    threats: Threats | None = None,
    attack: Threat | None = None,
    notes: Iterable[str] = (),
) -> str:
    """A self-contained SVG. `heat` gives places a mean count; `crop` leaves out what is far from any unit.

    `threats` shades hexes by odds and `attack` draws one; `crop` then leaves out what is far from them.
    """
    focus = {*(odds.threatened(threats) if threats else ()), *(odds.hexes_in(attack) if attack else ())}
    page = _Page(scenario, setup or Setup(), report, heat or {}, crop, focus if crop else ())
    body, (content, groups) = page.body, page.body_and_key(odds.threat_layers(scenario, threats, attack))
    groups.insert(0, list(odds.odds_key(threats, attack)))
    scale = max(body.width / _READING_WIDTH, 1)
    heading = shortened(title or scenario.name, 44 if report else 64)
    heading += " (illustrative)" * (scenario.illustrative and "illustrative" not in heading.lower())
    heading += f": {report.headline}" if report else ""
    key, key_height = legend.legend(groups, page.marks, notes, body.width / scale)
    above, below = round(_HEADING_HEIGHT * scale), round((key_height + 8) * scale)
    whole = Box(body.left, body.top - above, body.width, above + body.height + below).grown(_MARGIN)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="setup-map" viewBox="{whole.view_box}" role="img" '
        f'aria-label="{escaped(heading)}" font-family="Helvetica,Arial,sans-serif" fill="{DARK}">'
        f"<style>{STYLE}</style>{path(whole.steps, 'paper', PAPER)}"
        + layer("heading", moved(body.left, body.top - above, text(0, 26, heading, "heading"), scale))
        + content
        + layer("legend", moved(body.left, body.bottom + 8 * scale, key, scale))
        + "</svg>\n"
    )
