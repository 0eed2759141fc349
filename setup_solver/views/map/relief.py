"""The ground itself: rough terrain, rivers, water, straits, forts and objectives.

Counters cover the middle of a hex, so all of this is a tint, or lies at the edge.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from setup_solver.game.places import Place
from setup_solver.game.scenario import Scenario
from setup_solver.game.terrain import Ground
from setup_solver.tactics.forts import fortified_sides
from setup_solver.views.map.geometry import center, grid_of, hex_steps, hexes_of, outline, side_steps, sides
from setup_solver.views.map.markup import path

# Each is drawn from the middle of its hex.
_SYMBOLS = {
    "mountain": "m-27 15l9-15l7 12l11-21l11 21l7-12l9 15",
    "swamp": "m-25 8h16m-8 0v-8m-3 8l-3-6m9 6l3-6m20 6h16m-8 0v-8m-3 8l-3-6m9 6l3-6m-31 18h16m-8 0v-8",
    "forest": "m-17 15v-6h-7l7-15l7 15h-7m34 6v-6h-7l7-15l7 15h-7",
    "qattara": "m-22-6h44m-44 9h44m-44 9h44",
}
_STAR = "m0-7.5l2 5.2l5.5 .3l-4.3 3.5l1.4 5.3l-4.6-3l-4.6 3l1.4-5.3l-4.3-3.5l5.5-.3z"
_CAPTIONS = {"qattara": "impassable", "water": "no crossing", "fortification": "fortified hexside"}
_FORT_INSET = 0.86


def described(ground: Ground) -> list[str]:
    """A hex's features, for its tooltip."""
    kind = [_CAPTIONS.get(ground.kind, ground.kind)] * (ground.kind != "clear")
    return kind + [name for name in ("beach", "fortress", "objective") if getattr(ground, name)]


def _star(x: int, y: int) -> str:
    return path(f"M{x} {y}{_STAR}", "objective")


class Relief:
    """The features of some hexes."""

    def __init__(self, scenario: Scenario, hexes: Sequence[Place]) -> None:
        terrain, forts = scenario.terrain, fortified_sides(scenario)
        grid = grid_of(hexes_of(scenario.board))
        self._rough: dict[str, list[Place]] = defaultdict(list)
        self._lines: dict[str, str] = defaultdict(str)
        self._objectives = [each for each in hexes if terrain.ground(each.name).objective]
        for each in hexes:
            ground = terrain.ground(each.name)
            if ground.kind != "clear":
                self._rough[ground.kind].append(each)
            if ground.fortress:
                self._lines["fortress"] += outline([each], _FORT_INSET)
            for side, other in sides(each, grid):
                if other and (fort := forts.get((each.name, other.name))):
                    self._lines[fort] += side_steps(each, side, _FORT_INSET)
                if other and side < 3 and (kind := terrain.side(each.name, other.name)) != "land":
                    self._add_side(kind, each, other, side)

    def _add_side(self, kind: str, one: Place, other: Place, side: int) -> None:
        self._lines["river" if kind == "river" else "water"] += side_steps(one, side)
        if kind == "strait":
            (x, y), (far_x, far_y) = center(one), center(other)
            across, down = (far_x - x) / 3, (far_y - y) / 3
            self._lines[kind] += f"M{x + across:.0f} {y + down:.0f}l{across:.0f} {down:.0f}"

    def tints(self) -> str:
        return "".join(
            path("".join(map(hex_steps, hexes)), f"{kind}-tint")
            + path(
                "".join("M{} {}".format(*center(each)) + _SYMBOLS[kind] for each in hexes), f"relief {kind}"
            )
            for kind, hexes in self._rough.items()
        )

    def waters(self) -> str:
        return _drawn(self._lines, ("water", "strait"))

    def rivers(self) -> str:
        return _drawn(self._lines, ["river"])

    def forts(self) -> str:
        return _drawn(self._lines, ("fortification", "fortress"))

    def objectives(self) -> str:
        return "".join(_star(x + 21, y - 21) for x, y in map(center, self._objectives))

    def key(self) -> Iterator[tuple[str, str]]:
        """The pictures and captions of the features that are shown."""
        for kind in sorted(self._rough):
            symbol = f'<g transform="scale(.5)">{path(f"M0-3{_SYMBOLS[kind]}", f"relief {kind}")}</g>'
            yield path("M-14-10h28v20h-28z", f"{kind}-tint") + symbol, _CAPTIONS.get(kind, kind)
        for kind in ("river", "water", "strait", "fortification", "fortress"):
            if self._lines.get(kind):
                sample = (
                    {"water": "M-13 0h26", "strait": "M0-10v20"} if kind == "strait" else {kind: "M-13 0h26"}
                )
                yield _drawn(sample, list(sample)), _CAPTIONS.get(kind, kind)
        if self._objectives:
            yield _star(0, 0), "objective"


def _drawn(lines: Mapping[str, str], kinds: Sequence[str]) -> str:
    """Water lies between two shores, and a fortress is a fortification with a thicker wall."""
    beneath = {"water": "shores", "fortress": "fortress-wall"}
    return "".join(
        path(lines.get(kind, ""), style) for kind in kinds for style in (beneath.get(kind), kind) if style
    )
