"""What differs from another scenario, beyond the scorecard."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from setup_solver.analysis.comparison import Change, Value
from setup_solver.analysis.scorecard.score import UNKNOWN
from setup_solver.game.scenario import Scenario
from setup_solver.rules.wording import joined
from setup_solver.views.balance.section import Section, title_of
from setup_solver.views.report_text import plural

_MOST_NAMES = 4
# The scorecard shows its own changes.
_TITLES = {
    "verdict": "Legal setups",
    "fact": "Facts",
    "control": "Control",
    "forces": "Force pools",
    "front": "Fronts",
    "side": "Sides",
    "nation": "Nations",
    "rule": "Rules",
    "due": "Due garrisons",
    "forced": "Units forced into one place",
    "unreachable": "Places out of reach",
}


def comparison_words(other: Scenario, changes: Sequence[Change]) -> str:
    return f"{plural(len(changes), 'change') if changes else 'No change'} from {title_of(other)}."


def _value_words(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return UNKNOWN if value is None else str(value)


def _row(change: Change) -> list[str]:
    cells = [change.subject, change.name, _value_words(change.before), _value_words(change.after)]
    if change.section == "unreachable":
        # A zone may be hundreds of hexes. JSON has them all.
        return [joined(cell.split(", "), most=_MOST_NAMES) for cell in cells]
    return cells


def change_tables(changes: Sequence[Change]) -> Iterator[Section]:
    rows = defaultdict(list)
    for each in changes:
        rows[each.section].append(_row(each))
    for section, title in _TITLES.items():
        if section in rows:
            places = section == "unreachable"
            heads = ["", "units", "now open", "now closed"] if places else ["", "what", "before", "after"]
            yield Section(f"changed-{section}", title, "", heads, rows[section])
