"""The outcome of goal seeking, in words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from setup_solver.analysis.sweep.goal import EXACTLY, Goal
from setup_solver.analysis.sweep.variant import Variant
from setup_solver.rules.wording import joined
from setup_solver.views.balance.layout import Layout
from setup_solver.views.balance.section import Section
from setup_solver.views.report_text import plural
from setup_solver.views.sweep.table import value_words

_MOST_SHOWN = 5
_WITHOUT_FIGURE = {
    "illegal": "with no legal setup",
    "refused": "refused",
    "undecided": "undecided",
    "legal": "in which the figure is unknown",
}


def _change_words(variant: Variant, before: Mapping[str, Any]) -> str:
    def words(key: str, value: Any) -> str:
        was = "" if before[key] is None else f" from {value_words(before[key])}"
        return f"{key}{was} to {value_words(value)}"

    return joined([words(*each) for each in variant.facts.items()]) or "no change"


def _answer(goal: Goal, start: Variant, best: Variant | None, before: Mapping[str, Any]) -> str:
    if best is None:
        return "No variant has both a legal setup and this figure."
    was, now = (value_words(goal.value(each)) for each in (start, best))
    if best is start:
        return f"It is {was}, and no change brings it nearer." if goal.miss(best) else f"It is {was} already."
    lead = "The nearest miss" if goal.miss(best) else "The smallest change"
    return f"{lead} takes it from {was} to {now}: {_change_words(best, before)}."


def _coverage(goal: Goal, tried: Sequence[Variant]) -> str:
    blank = [each.verdict for each in tried if goal.value(each) is None]
    kinds = [
        f"{blank.count(verdict):,} {words}" for verdict, words in _WITHOUT_FIGURE.items() if verdict in blank
    ]
    doubt = " One of those that are not settled might do better." * bool({"undecided", "legal"} & set(blank))
    counted = f"Tried {plural(len(tried), 'variant')}, the smallest changes first"
    return f"{counted}{': ' * bool(kinds)}{joined(kinds)}.{doubt}"


def goal_layout(
    goal: Goal, tried: Sequence[Variant], nearest: Sequence[Variant], before: Mapping[str, Any], note: str
) -> Layout:
    """`tried` opens with the scenario as it is, and `nearest` with the answer."""
    best = nearest[0] if nearest else None
    headline = "REACHED" if best and not goal.miss(best) else "NOT REACHED"
    target = f"{'' if goal.reach == EXACTLY else f'{goal.reach} '}{goal.target:g}"
    rows = [[_change_words(each, before), value_words(goal.value(each))] for each in nearest[:_MOST_SHOWN]]
    table = Section("nearest", "The nearest", "", ["change", goal.figure], rows, (1,))
    sentences = [_answer(goal, tried[0], best, before), _coverage(goal, tried), *[note] * bool(note)]
    return Layout(
        f"{headline}  {goal.figure}, with a target of {target}", sentences, [table] * (len(rows) > 1)
    )
