"""Force pools as plain text."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable, Iterator

from setup_solver.game.forces import Forces
from setup_solver.game.units import Unit
from setup_solver.transition.pool.conversion import by_state
from setup_solver.transition.pool.ledger import spell_options
from setup_solver.transition.pool.pools import CLAIMED, CONVERTED, Pool, Pools, is_ground_or_air, is_ship
from setup_solver.views.report_text import WIDTH

_LABEL_WIDTH = 15
_UNIT_LABELS = ("At Start", "Allowable", "Delayed")
_SHIP_LABELS = ("Ships", "Unbuilt ships", "Delayed ships")
_GLUE = "\N{NO-BREAK SPACE}"


def _row(label: str, text: str) -> str:
    """A labelled list, wrapped between its items and never inside one."""
    glued = text.replace(" ", _GLUE)
    glued = re.sub(rf"(?<=[,)]){_GLUE}(?![^(]*\))", " ", glued)
    first = f"  {label}".ljust(_LABEL_WIDTH + 2)
    lines = textwrap.wrap(
        glued,
        WIDTH,
        initial_indent=first,
        subsequent_indent=" " * len(first),
        break_long_words=False,
        break_on_hyphens=False,
    )
    return "\n".join(lines).replace(_GLUE, " ")


def _unit_rows(
    pool: Pool, forces: Forces, labels: tuple[str, ...], wanted: Callable[[Unit], bool]
) -> Iterator[str]:
    for label, units in zip(labels, by_state(forces), strict=True):
        if listing := pool.nation.listing({unit: count for unit, count in units.items() if wanted(unit)}):
            yield _row(label, listing)


def _heading(pool: Pool) -> str:
    source = {CONVERTED: "converted from the end state", CLAIMED: "as claimed"}.get(pool.source, "as listed")
    if not pool.forces.whole_pool():
        source = "forces not given"
    elif not pool.forces.complete:
        source += ", incomplete"
    return f"{pool.nation.name} ({source})"


def _total_rows(pool: Pool) -> Iterator[str]:
    if pool.working:
        terms = " ".join(
            f"{'-' if term.brps < 0 else '+'} {abs(term.brps)} ({term.label})" for term in pool.working
        ).removeprefix("+ ")
        yield _row("Counted BRPs", f"{pool.counted_brps} = {terms}")
    if pool.required_brps is not None:
        yield _row("Required BRPs", f"{pool.required_brps} = {pool.requirement} ({pool.total_cite})")


def _choice_rows(pool: Pool) -> Iterator[str]:
    if not pool.choices:
        return
    title = (
        "Choices that give the claim"
        if pool.gives_claim
        else "Choices that give it"
        if pool.nearest
        else "The player's choices, as made above"
    )
    yield f"  {title}; set any under [gathering_storm.{pool.nation.name.lower()}.choices]:"
    for choice in pool.choices:
        options = "fixed" if choice.fixed else f"may be {spell_options(choice.options)}"
        yield f"    {choice.name} = {choice.value}  ({options})"
        yield f"        {choice.about} ({choice.cite})"


def _pool_rows(pool: Pool) -> Iterator[str]:
    yield _heading(pool)
    yield from _unit_rows(pool, pool.forces, _UNIT_LABELS, is_ground_or_air)
    yield from _unit_rows(pool, pool.forces, _SHIP_LABELS, is_ship)
    if pool.under_construction:
        hulls = (
            f"{pool.nation.phrase(hull.ship, 1)} ({yard + ': ' if yard else ''}{hull.season} row {hull.row})"
            for hull, yard in pool.under_construction
        )
        yield _row("In shipyards", ", ".join(hulls))
    yield from _total_rows(pool)
    if pool.nearest:
        yield "  The nearest legal pool:"
        yield from _unit_rows(
            pool, pool.nearest, tuple(f"  {each}" for each in _UNIT_LABELS), is_ground_or_air
        )
    yield from _choice_rows(pool)


def pools_text(pools: Pools) -> str:
    """Each power's forces, total and choices. The report's findings are left to the caller."""
    return "\n\n".join("\n".join(_pool_rows(pool)) for pool in pools.pools.values())
