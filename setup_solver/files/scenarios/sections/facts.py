"""The `[facts]` table, and the facts that a scenario brings in under `[own_facts]`."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from setup_solver.files.scenarios.layers import Layer, Problems
from setup_solver.files.scenarios.sections.turn import turn_number
from setup_solver.files.scenarios.shape import respelt, scenario_shape, standard_word
from setup_solver.game.errors import nearest
from setup_solver.game.facts import Fact, FactSources, default_facts, fact_from_row, known_facts
from setup_solver.game.rule import Facts, FactValue
from setup_solver.game.shapes import UNKNOWN_KEY, Flaw, shown
from setup_solver.transition.calendar.facts import facts_by_turn

if TYPE_CHECKING:
    from setup_solver.game.end_state import EndState

MOST_OWN_FACTS = 100
# Every game has its dates, whether or not its file states them.
_CALENDAR = "spring_1942_turn"
_FACT_NAME = re.compile(r"[a-z][a-z0-9_]{0,59}")


def read_own_facts(layers: Sequence[Layer], problems: Problems) -> dict[str, Fact]:
    facts: dict[str, Fact] = {}
    for layer in layers:
        for name, entry in layer.entries("own_facts"):
            path = ("own_facts", name)
            row = {"about": "", **(entry if isinstance(entry, dict) else {"default": entry})}
            if taken := standard_word(name, (*known_facts(), *scenario_shape().keys, *facts.keys() - {name})):
                problems.at(layer, path, f'needs another name, since "{taken}" is taken.')
            elif not _FACT_NAME.fullmatch(name):
                problems.at(layer, path, "needs a name of small letters, digits and _, such as early_winter.")
            elif len(facts) == MOST_OWN_FACTS:
                problems.at(layer, path, f"is over the limit of {MOST_OWN_FACTS} facts.")
            elif fault := _declaration_fault(row):
                problems.at(layer, path, fault)
            else:
                facts[name] = fact = fact_from_row(name, row)
                problems.of(layer, fact.shape.flaws(fact.default, path) if "default" in row else ())
    return facts


def _declaration_fault(row: Mapping[str, Any]) -> str:
    if "range" in row and "choices" in row:
        return "has both a range and choices. A fact is a number or a word."
    if "range" in row and (len(row["range"]) != 2 or row["range"][0] > row["range"][1]):
        return "needs its range as [least, most]."
    if (isinstance(row.get("default"), str) or "choices" in row) and not row.get("choices"):
        return 'needs its choices, as in { default = "mud", choices = ["clear", "mud"] }.'
    return ""


def _given(layers: Sequence[Layer], own: Mapping[str, Fact], problems: Problems) -> dict[str, FactValue]:
    """The layers' values. Their shape leaves open any that may be for a fact of the scenario's own."""
    values = {}
    for layer in layers:
        for key, value in layer.entries("facts"):
            if key in known_facts():
                values[key] = value
            elif name := standard_word(key, own):
                value = respelt(own[name].shape, value)
                if flaws := list(own[name].shape.flaws(value, ("facts", key))):
                    problems.of(layer, flaws)
                else:
                    values[name] = value
            else:
                problems.of(layer, [Flaw(("facts", key), UNKNOWN_KEY, nearest(key, (*known_facts(), *own)))])
    return values


class SettledFacts(NamedTuple):
    values: dict[str, FactValue]
    # On the facts that the layers change.
    remarks: list[str]
    sources: FactSources


def settle_facts(
    beneath: Sequence[Layer],
    derived: Facts,
    above: Sequence[Layer],
    own: Mapping[str, Fact],
    end_state: EndState | None,
    problems: Problems,
) -> SettledFacts:
    def stated_in(layers: Callable[[Layer], bool]) -> dict[str, FactValue]:
        lower, upper = (_given([*filter(layers, each)], own, problems) for each in (beneath, above))
        return {name: value for name, value in lower.items() if name not in derived} | upper

    written, settings = stated_in(lambda each: not each.is_setting), stated_in(lambda each: each.is_setting)
    stated = written | settings
    unstated = default_facts() | {name: fact.default for name, fact in own.items()} | dict(derived)
    stated["turn"] = turn_number(unstated | stated, [*beneath, *above], problems)
    for given in (written, settings):
        if "turn" in given:
            # A fault in the name of the turn in force is reported above.
            given["turn"] = turn_number(
                unstated | stated | {"turn": given["turn"]}, [*beneath, *above], Problems()
            )
    by_turn = facts_by_turn(end_state, unstated | stated)
    unstated |= by_turn
    facts = unstated | stated
    sources = FactSources(
        _overruled(settings, written, derived),
        {name: value for name, value in by_turn.items() if value not in (None, facts[name])},
        "turn" in written | settings,
    )
    changed, remarks = [], []
    for name, fact in {**known_facts(), **own}.items():
        setting = f"{name} = {shown(facts[name])}"
        if fact.needs and not facts[fact.needs] and facts[name] != fact.default:
            facts[name] = fact.default
            remarks.append(f"The fact {setting} has no effect unless {fact.needs} is true.")
        elif facts[name] != unstated[name]:
            changed.append(setting)
    remarks[:0] = [f"The scenario or its settings change these facts: {', '.join(changed)}."] * bool(changed)
    return SettledFacts(facts, remarks, sources)


def _overruled(settings: Facts, written: Facts, derived: Facts) -> frozenset[str]:
    """The facts that settings take away from what the files, or their end state, say."""
    usual, shipped = default_facts(), known_facts()
    at_start = {name: value for name, value in {**derived, **written}.items() if name in shipped}
    fixed = {_CALENDAR: usual[_CALENDAR]} | {
        name: value for name, value in at_start.items() if not shipped[name].in_play
    }
    moment, turn = (written.get(name, usual[name]) for name in ("moment", "turn"))
    later = settings.get("moment", moment) != moment or int(settings.get("turn") or 1) > int(turn or 1)
    # What play can change, the files settle only for their own moment.
    if not later:
        fixed |= at_start if moment == "setup" else written
    if "moment" in written:
        fixed["moment"] = moment
    return frozenset(name for name, value in settings.items() if fixed.get(name, value) != value)
