"""The opening position as plain text."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from textwrap import wrap

from setup_solver.game.end_state import EUROPEAN_POWERS
from setup_solver.transition.opening import Figure, Opening
from setup_solver.views.report_text import WIDTH

_HEADLINES = ("first_turn", "at_war", "usat", "rgt")
_COLUMNS = {"brp_base": "BRP base", "brp_level": "BRP level", "rps": "RPs", "dps": "DPs"}


def opening_text(opening: Opening, summary: bool = True) -> str:
    """Every figure by topic, with its rule and, below it, its working. The findings are not included."""
    blocks = ["\n".join(_summary(opening))] if summary else []
    for topic, figures in groupby(opening.figures, lambda each: each.topic):
        lines = [topic.upper()]
        for subject, group in groupby(figures, lambda each: each.subject):
            lines += [f"  {subject}"] if subject else []
            lines += [line for each in group for line in _lines(each, " " * (4 if subject else 2))]
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks) + "\n"


def _summary(opening: Opening) -> Iterator[str]:
    yield "AT A GLANCE"
    yield from (f"  {opening[key].label}: {opening[key].text}" for key in _HEADLINES)
    rows = {power: [opening[f"powers.{power}.{key}"].value for key in _COLUMNS] for power in EUROPEAN_POWERS}
    for name, cells in {"": list(_COLUMNS.values()), **rows}.items():
        yield f"  {name:<8}" + "".join(f"{'?' if cell is None else cell:>11}" for cell in cells)
    if any(None in cells for cells in rows.values()):
        yield "  ? waits for a key that is named under Not checked, at the end."
    yield "  For one nation's page, add an option such as --nation Germany."


def _lines(figure: Figure, indent: str) -> Iterator[str]:
    # A no-break space keeps a citation on one line.
    cites = "[" + ", ".join(cite.replace(" ", "\xa0") for cite in figure.cites) + "]"
    head = f"{figure.label}: {figure.text}  {cites}"
    if len(head) > WIDTH and isinstance(figure.value, list) and len(figure.value) > 1 and "; " in figure.text:
        yield from _wrapped(f"{figure.label}:  {cites}", indent)
        for item in figure.value:
            yield from _wrapped(f"- {item}", indent + "  ")
        # Set under the last item, the working would read as part of it.
        yield from _wrapped(figure.working and f"({figure.working})", indent + "  ")
    else:
        yield from _wrapped(head, indent)
        yield from _wrapped(figure.working, indent + "    ", hanging="")


def _wrapped(text: str, indent: str, hanging: str = "  ") -> list[str]:
    lines = wrap(
        text, WIDTH, initial_indent=indent, subsequent_indent=indent + hanging, break_on_hyphens=False
    )
    return [line.replace("\xa0", " ") for line in lines]
