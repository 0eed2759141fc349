"""Where each side's units tend to stand, in a sample of setups."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from setup_solver.analysis.study import Study
from setup_solver.game.setup import Setup
from setup_solver.views.map import draw_map
from setup_solver.views.report_text import plural

_WIDTH = 1400


def heat_maps(study: Study, samples: Sequence[Setup]) -> dict[str, str]:
    """For each side that has any, a map of the mean number of its ground and air factors in each place."""
    side_of = {each.name: each.side for each in study.nations}
    factors = {side.name: Counter[str]() for side in study.sides}
    for each in (placement for setup in samples for placement in setup.placements):
        if each.unit.branch in ("ground", "air") and each.nation in side_of:
            factors[side_of[each.nation]][each.place] += each.unit.factor * each.counters
    return {
        side.name: draw_map(
            study.scenario,
            heat={place: total / len(samples) for place, total in factors[side.name].items()},
            title=f"{side.side_title}: ground and air factors, mean of {plural(len(samples), 'sample')}",
        )
        for side in study.sides
        if factors[side.name]
    }


def heat_picture(study: Study, samples: Sequence[Setup]) -> str:
    """The sides' maps as one picture, each under the last."""
    parts, top = [], 0
    for svg in heat_maps(study, samples).values() or [draw_map(study.scenario)]:
        *_, width, height = map(float, re.findall(r'viewBox="([^"]*)"', svg)[0].split())
        tall = round(_WIDTH * height / width)
        parts.append(svg.replace("<svg ", f'<svg y="{top}" width="{_WIDTH}" height="{tall}" ', 1))
        top += tall
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {top}">{"".join(parts)}</svg>\n'
