"""A range as text for a terminal."""

from __future__ import annotations

from collections.abc import Sequence

from setup_solver.game.rule import Selection
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.game.units import AIRBASE, Unit
from setup_solver.rules.findings import Report
from setup_solver.rules.quantities import weigher
from setup_solver.rules.wording import amount_text, joined, places_text
from setup_solver.views.report_text import entries_text, remarks_text, wrapped


def range_headline(chosen: Selection, least: int, most: int | None) -> str:
    if most is None:
        amount = f"at least {amount_text(chosen, least)}"
    else:
        amount = f"{'exactly' if least == most else f'from {least} to'} {amount_text(chosen, most)}"
    unbounded = "; unknown forces leave the most unbounded" if most is None else ""
    return f"{joined(chosen.nations) or 'All nations'}: {amount} {places_text(chosen)}{unbounded}."


def range_text(
    scenario: Scenario,
    chosen: Selection,
    ends: Sequence[tuple[int | None, Setup | None]],
    possible: tuple[int | None, int | None],
    report: Report,
) -> str:
    (least, _), (most, _) = ends
    blocks = [wrapped(range_headline(chosen, least or 0, most))]
    if possible != (least, most):
        outer = f"{possible[0]} to {'any number' if possible[1] is None else possible[1]}"
        blocks.append(
            wrapped(
                f"If our map has a hex wrong or lacks a base, or more has been mobilized, it may be {outer}."
            )
        )
    weigh = weigher(chosen, scenario.unit_values)

    def is_shown(unit: Unit) -> bool:
        return bool(weigh(unit).high or (unit == AIRBASE and weigh(Unit("AAF")).high))

    for value, setup in ends[: 1 if least == most else 2]:
        if setup:
            lines = [f"Where these units stand in a legal setup with {value}:"]
            for nation in chosen.nations or setup.nations:
                entries = [each for each in setup.placements if each.nation == nation and is_shown(each.unit)]
                lines += [
                    wrapped("; ".join(entries_text(scenario, entries)), f"  {nation}  ", "    ")
                ] * bool(entries)
            blocks += ["\n".join(lines)] * (len(lines) > 1)
    return "\n\n".join([*blocks, *remarks_text(report)])
