"""One nation's page of the opening position."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from setup_solver.game.data import load_table
from setup_solver.game.errors import InputError
from setup_solver.transition.opening.figures import Figure, Opening, listed


def _concerns(figure: Figure, nation: str) -> bool:
    partners = load_table("research")["holders"].get(figure.subject, ())
    if figure.subject:
        return nation == figure.subject or nation in partners
    return any(map(figure.is_under, load_table("opening")["page"].get(nation, ())))


def pages(opening: Opening, nations: Sequence[str]) -> Opening:
    """The figures of the war as a whole and of these nations. Whatever makes the end state illegal stays."""
    if missing := [name for name in nations if not any(_concerns(each, name) for each in opening.figures)]:
        raise InputError(f"The opening position has no figures for {listed(missing)}.")
    common = load_table("opening")["page"]["all"]
    figures = tuple(
        each
        for each in opening.figures
        if any(map(each.is_under, common)) or any(_concerns(each, name) for name in nations)
    )
    dropped = {each.gap() for each in opening.figures if each not in figures}
    report = replace(
        opening.report,
        not_checked=tuple(each for each in opening.report.not_checked if each not in dropped),
        notes=tuple(each for each in opening.report.notes if each.nation in (None, *nations)),
    )
    return replace(opening, figures=figures, report=report)
