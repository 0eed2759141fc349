"""The `[facts]` table, and the facts that a scenario brings in under `[own_facts]`."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from setup_solver.files.scenarios.layers import Layer, Problems
from setup_solver.files.scenarios.sections.turn import turn_number
from setup_solver.files.scenarios.shape import respelt, scenario_shape, standard_word
from setup_solver.game.errors import nearest
from setup_solver.game.facts import Fact, default_facts, fact_from_row, known_facts
from setup_solver.game.rule import Facts, FactValue
from setup_solver.game.shapes import UNKNOWN_KEY, Flaw, shown
from setup_solver.transition.calendar.facts import facts_by_turn

if TYPE_CHECKING:
    from setup_solver.game.end_state import EndState

MOST_OWN_FACTS = 100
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


def settle_facts(
    beneath: Sequence[Layer],
    derived: Facts,
    above: Sequence[Layer],
    own: Mapping[str, Fact],
    end_state: EndState | None,
    problems: Problems,
) -> tuple[dict[str, FactValue], list[str]]:
    """Every fact's value, and the remarks on those that the layers change."""
    stated = {name: value for name, value in _given(beneath, own, problems).items() if name not in derived}
    stated |= _given(above, own, problems)
    unstated = default_facts() | {name: fact.default for name, fact in own.items()} | dict(derived)
    stated["turn"] = turn_number(unstated | stated, [*beneath, *above], problems)
    unstated |= facts_by_turn(end_state, unstated | stated)
    facts = unstated | stated
    changed, remarks = [], []
    for name, fact in {**known_facts(), **own}.items():
        setting = f"{name} = {shown(facts[name])}"
        if fact.needs and not facts[fact.needs] and facts[name] != fact.default:
            facts[name] = fact.default
            remarks.append(f"The fact {setting} has no effect unless {fact.needs} is true.")
        elif facts[name] != unstated[name]:
            changed.append(setting)
    return facts, [f"The scenario changes these facts: {', '.join(changed)}."] * bool(changed) + remarks
