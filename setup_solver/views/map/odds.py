"""First-turn odds on the map: shaded hexes, their figures, and the arrows of one attack."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from math import hypot

from setup_solver.game.scenario import Scenario
from setup_solver.tactics.odds.battleground import AAF
from setup_solver.tactics.odds.threat import Threat
from setup_solver.tactics.threats import Threats
from setup_solver.views.map.geometry import center, hex_steps
from setup_solver.views.map.markup import escaped, path, text
from setup_solver.views.map.palette import HEAT

Point = tuple[float, float]
# The odds at which each darker shade starts.
_SHADES_FROM = (1, 2, 3, 5)
_EXPLOITED = "»"
_HEAD, _CLEAR_OF_COUNTERS = 13, 20


def threatened(threats: Threats) -> dict[str, Threat]:
    """Each hex that is attacked or entered, with the worst that can happen to it."""
    names = {**threats.hexes, **threats.exploitation, **threats.open, **threats.open_to_exploitation}
    return {name: threat for name in names if (threat := threats.on(name))}


def hexes_in(attack: Threat) -> set[str]:
    steps = filter(None, (attack, attack.breakthrough))
    return {
        name for step in steps for each in step.units for name in (step.hex, each.place, each.attacks_from)
    }


def _label(x: int, y: int, words: str) -> str:
    width = 8 + 7 * len(words)
    pill = f'<rect class="odds-pill" x="{x - width // 2}" y="{y - 7}" width="{width}" height="14" rx="7"/>'
    return pill + text(x, y + 4, words, "odds-value")


def threat_layers(
    scenario: Scenario, threats: Threats | None, attack: Threat | None = None
) -> dict[str, str]:
    """The content of the layers `odds`, `attack` and `odds-labels`."""
    labelled = threatened(threats) if threats else {}
    labelled |= {step.hex: step for step in (attack, attack and attack.breakthrough) if step and step.defense}
    shades, labels = [], []
    for name, threat in labelled.items():
        place = scenario.board.places[name]
        x, y = center(place)
        style = "odds-shade" if threat.defense else "odds-open"
        color = HEAT[bisect_right(_SHADES_FROM, threat.odds)] if threat.defense else ""
        shades.append(path(hex_steps(place), style, color))
        label = _label(x, y - 19, _EXPLOITED * bool(threat.breakthrough) + threat.ratio)
        labels.append(f'<g data-odds="{escaped(name)}">{label}</g>')
    arrows = _attack_arrows(scenario, attack) if attack else ""
    return {"odds": "".join(shades), "attack": arrows, "odds-labels": "".join(labels)}


def _arrow(
    start: Point, end: Point, style: str, short_by: float = 0, skip: float = _CLEAR_OF_COUNTERS
) -> str:
    length = hypot(end[0] - start[0], end[1] - start[1])
    if not length:
        return ""
    across, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length

    def along(distance: float, aside: float = 0) -> str:
        x, y = across * distance - down * aside, down * distance + across * aside
        return f"{start[0] + x:.0f} {start[1] + y:.0f}"

    tip = length - short_by
    shaft = f"M{along(skip)}L{along(tip - _HEAD + 2)}"
    head = f"M{along(tip)}L{along(tip - _HEAD, 7)}L{along(tip - _HEAD, -7)}z"
    return (
        f'<g class="{style}">{path(shaft, "arrow-halo")}{path(shaft, "arrow")}{path(head, "arrow-head")}</g>'
    )


def _attack_arrows(scenario: Scenario, attack: Threat) -> str:
    """Each arrow joins the two ends of a move, and does not follow its path."""

    def at(name: str) -> Point:
        return center(scenario.board.places[name])

    arrows: dict[str, None] = {}
    for step in filter(None, (attack.breakthrough, attack)):
        gap = step.breakthrough.hex if step.breakthrough else None
        for each in step.units:
            if each.unit == AAF:
                arrows[_arrow(at(each.place), at(step.hex), "by-air", 30)] = None
            elif gap:
                arrows[_arrow(at(each.place), at(gap), "exploiting", 26)] = None
                arrows[_arrow(at(gap), at(each.attacks_from), "exploiting", 4)] = None
            else:
                arrows[_arrow(at(each.place), at(each.attacks_from), "moving", 4)] = None
        for name in dict.fromkeys(each.attacks_from for each in step.units if each.unit != AAF):
            arrows[_arrow(at(name), at(step.hex), "attacking", 20, 6)] = None
    return "".join(arrows)


def odds_key(threats: Threats | None, attack: Threat | None) -> Iterator[tuple[str, str]]:
    swatch = "M-14-10h28v20h-28z"
    if threats or attack:
        captions = ("under 1:1", "1:1", "2:1", "3:1 or 4:1", "5:1 or more")
        yield from (
            (path(swatch, "odds-shade", color), each) for color, each in zip(HEAT, captions, strict=True)
        )
        yield path(swatch, "odds-open"), "empty, and open"
        yield _label(0, 0, _EXPLOITED), "by exploitation"
    if attack:
        styles = {
            "moving": "move",
            "attacking": "attack",
            "exploiting": "exploitation",
            "by-air": "air support",
        }
        yield from ((_arrow((-16, 0), (16, 0), style, skip=0), each) for style, each in styles.items())
