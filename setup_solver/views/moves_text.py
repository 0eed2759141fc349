"""A repair as text for a terminal."""

from __future__ import annotations

from collections.abc import Sequence

from setup_solver.rules.findings import Report
from setup_solver.solver.moves import Move
from setup_solver.views.report_text import plural, remarks_text, wrapped


def moves_headline(cost: int, changed: bool, optimal: bool, is_legal: bool) -> str:
    if not changed:
        return "NOTHING TO FIX" if is_legal else "NO MOVE MENDS THIS"
    proof = "no fewer will do" if optimal else "time ran out before this was proven the fewest"
    return f"FIX  {plural(cost, 'counter')} to move, add or remove; {proof}"


def _reason(move: Move) -> str:
    rules = dict.fromkeys(f"{rule.cites[0]} ({rule.id})" if rule.cites else rule.id for rule in move.mends)
    return f"mends {', '.join(rules)}" if rules else "keeps the other moves within the rules"


def moves_text(headline: str, moves: Sequence[Move], after: Report) -> str:
    steps = [
        "\n".join(
            [
                wrapped(f"{move.nation}: {move.text}", f"{number:>3}. ", "     "),
                wrapped(_reason(move), "     ", "     "),
            ]
        )
        for number, move in enumerate(moves, 1)
    ]
    verdict = f"{'After that, the' if moves else 'The'} setup is {after.headline}."
    left = [wrapped(each.message, "  - ", "    ") for each in (*after.violations, *after.undecided)]
    unmended = "\n".join(["You must mend this by hand:", *left]) if left else ""
    return "\n\n".join(filter(None, [headline, "\n".join(steps), verdict, unmended, *remarks_text(after)]))
