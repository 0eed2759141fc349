"""The European board: hexes by control, borders, cities and the GS 9.82 zones."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from setup_solver.game.nations import NEUTRAL
from setup_solver.game.places import Place, Region
from setup_solver.game.scenario import Scenario
from setup_solver.rules.compile import compile_rules
from setup_solver.views.map.geometry import center, grid_of, hex_steps, hexes_of, outline, side_steps, sides
from setup_solver.views.map.markup import escaped, path, shortened, text, tooltip
from setup_solver.views.map.palette import livery
from setup_solver.views.map.relief import described

_FEWEST_HEXES_NAMED = 4


def controller_of(scenario: Scenario, place: Place) -> str:
    return scenario.control.get(place.name) or scenario.control.get(place.area, NEUTRAL)


def land(scenario: Scenario, hexes: Sequence[Place]) -> str:
    return "".join(_hex(scenario, each) for each in hexes)


def _hex(scenario: Scenario, place: Place) -> str:
    controller = controller_of(scenario, place)
    held = controller if controller == NEUTRAL else f"held by {controller}"
    features = described(scenario.terrain.ground(place.name))
    about = ", ".join([place.title, place.area, held, *["port"] * bool(place.ports), *features])
    if place.alternative:
        about += f". Disputed: it may lie in {place.alternative}"
    return (
        f'<path class="hex" data-place="{escaped(place.name)}" data-area="{escaped(place.area)}" '
        f'fill="{livery(controller).land}" d="{hex_steps(place)}">{tooltip(about)}</path>'
    )


def borders(scenario: Scenario, hexes: Sequence[Place]) -> str:
    grid = grid_of(hexes_of(scenario.board))
    lines = dict.fromkeys(("coast", "district", "frontier"), "")
    for each in hexes:
        for side, other in sides(each, grid):
            if other is None:
                lines["coast"] += side_steps(each, side)
            elif side < 3 and (style := _border(scenario, each, other)):
                lines[style] += side_steps(each, side)
    return "".join(path(steps, style) for style, steps in lines.items())


def _border(scenario: Scenario, one: Place, other: Place) -> str:
    if scenario.terrain.side(one.name, other.name) in ("water", "strait"):
        return ""
    if one.country != other.country or controller_of(scenario, one) != controller_of(scenario, other):
        return "frontier"
    return "district" if one.area != other.area else ""


def city_symbol(x: int, y: int, port: bool) -> str:
    if port:
        return path(f"M{x} {y - 8}v16m-4-12h8m-11 6q1 6 7 6t7-6", "port")
    return f'<circle class="city" cx="{x}" cy="{y}" r="5"/>'


def print_under_counters(scenario: Scenario, hexes: Sequence[Place], occupied: set[str]) -> str:
    """Hex ids, city symbols and the names of countries."""
    parts = list(_country_names(scenario, hexes, occupied))
    for each in hexes:
        x, y = center(each)
        parts.append(text(x, y - 20, each.name, "hex-id"))
        if each.cities or each.ports:
            parts.append(city_symbol(x, y, bool(each.ports)))
    return "".join(parts)


def _country_names(scenario: Scenario, hexes: Sequence[Place], occupied: set[str]) -> Iterator[str]:
    countries = defaultdict(list)
    for each in hexes:
        countries[each.country, controller_of(scenario, each)].append(each)
    for (country, controller), own in countries.items():
        if len(own) >= _FEWEST_HEXES_NAMED:
            x, y = center(_clearest(own, hexes, occupied))
            yield text(x, y + 5, shortened(country.upper(), 24), "country")
            if controller not in (country, NEUTRAL):
                yield text(x, y + 19, controller, "hex-id")


def _clearest(own: Sequence[Place], hexes: Sequence[Place], occupied: set[str]) -> Place:
    """A hex near the middle of a country with nothing in it or beside it for a name to run into."""
    middle_x, middle_y = (sum(each) / len(own) for each in zip(*map(center, own), strict=True))
    busy = {(each.row, each.column) for each in hexes if each.cities or each.name in occupied}
    inside = grid_of(own)

    def cost(place: Place) -> float:
        x, y = center(place)
        clashes = sum((place.row, place.column + step) in busy for step in (-1, 0, 0, 1))
        abroad = sum((place.row, place.column + step) not in inside for step in (-1, 1))
        return abs(x - middle_x) + abs(y - middle_y) + 150 * clashes + 120 * abroad

    return min(own, key=cost)


def city_names(hexes: Sequence[Place]) -> str:
    parts = []
    for each in hexes:
        if names := each.cities or each.ports:
            x, y = center(each)
            style = "city-name" + " port-name" * bool(each.ports) + " long-name" * (len(names[0]) > 9)
            name = text(x, y + 31, shortened(names[0], 18), style)
            parts.append(f'<g data-for="{each.name}">{name}</g>')
    return "".join(parts)


def border_zones(scenario: Scenario) -> dict[str, Region]:
    """The Russian hexes that count for the "ground" and "air" garrisons of GS 9.82, while those apply."""
    ruleset = compile_rules(scenario, ["Russia"])
    russian = ruleset.atlas.controlled(("Russia",))
    zones: dict[str, Region] = {}
    for each in ruleset.requirements:
        if each.rule.id.startswith("border-") and each.term and not each.to_build:
            zone = each.term.region.intersection(russian)
            if zone.possible:
                zones.setdefault("air" if each.rule.id == "border-air" else "ground", zone)
    return zones


def zone_lines(zones: dict[str, Region], hexes: Sequence[Place]) -> str:
    parts, doubtful = [], 0
    for name, zone in zones.items():
        inside = [each for each in hexes if each.mask & zone.certain]
        doubtful |= zone.possible & ~zone.certain
        if name == "ground":
            parts.append(path("".join(map(hex_steps, inside)), "ground-tint"))
        parts.append(path(outline(inside, 0.9 if name == "ground" else 0.72), f"{name}-zone"))
    for x, y in (center(each) for each in hexes if each.mask & doubtful):
        parts.append(text(x + 22, y - 6, "?", "doubt"))
    return "".join(parts)
