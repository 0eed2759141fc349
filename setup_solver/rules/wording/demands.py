"""What a rule asks, in one sentence. Listings, conflicts and the balance report all use it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from setup_solver.game.rule import Clause, Condition, Count, Limit, Rule, Selection
from setup_solver.rules.quantities import constant_of, empty_board
from setup_solver.rules.tally import Requirement
from setup_solver.rules.wording.numbers import standing_of
from setup_solver.rules.wording.phrases import amount_text, joined, places_text

Bounds = tuple[int | None, int | None]
_AS_WRITTEN: Bounds = (None, None)


def _value_text(wanted: Any) -> str:
    if isinstance(wanted, Mapping) and "fact" in wanted:
        return f"{wanted['fact']} {wanted['plus']:+}"
    if isinstance(wanted, Mapping):
        words = {"min": "at least", "max": "at most", "below": "below"}
        return " and ".join(f"{words[key]} {_value_text(limit)}" for key, limit in wanted.items())
    return joined(map(_value_text, wanted), "or") if isinstance(wanted, list) else str(wanted).lower()


def condition_text(condition: Condition) -> str:
    options = (
        joined(f"{name} is {_value_text(wanted)}" for name, wanted in option.items()) for option in condition
    )
    return "; or when ".join(options)


def _exceptions(chosen: Selection) -> str:
    return f" (other than {joined(chosen.except_units, 'or')})" if chosen.except_units else ""


def selection_text(chosen: Selection, number: int | str) -> str:
    """`6 armor factors of Japan in Manchuria`."""
    owners = f" of {joined(chosen.nations)}" if chosen.nations else ""
    owners += f" of the {joined(chosen.sides, 'or')} side" if chosen.sides else ""
    others = f" of any nation but {joined(chosen.except_nations)}" if chosen.except_nations else ""
    return f"{amount_text(chosen, number)}{owners}{_exceptions(chosen)}{others} {places_text(chosen)}"


def _count_text(count: Count) -> str:
    parts = [selection_text(count.selection, "the")]
    parts += ["if produced"] * count.produced
    parts += [f"up to {count.up_to}"] * (count.up_to is not None)
    parts += [f"times {count.times}"] * (count.times != 1)
    parts += [f"when {condition_text(count.when)}"] * bool(count.when)
    parts += [f"or else {count.or_fact}"] * bool(count.or_fact)
    return ", ".join(parts)


def _limit_text(limit: Limit) -> str:
    """A bound as it is written, before any scenario."""
    if limit == Limit(percent=limit.percent) and limit.percent is not None:
        return f"{limit.percent}% of its"
    parts = [str(limit.base)] * bool(limit.base)
    if limit.table:
        parts.append(f"{'/'.join(map(str, limit.table))} by {limit.fact} from 0")
    elif limit.fact:
        parts.append(limit.fact if limit.times == 1 else f"{limit.times} x {limit.fact}")
    if limit.pool:
        parts.append("the force pool" + f", built at {limit.per_turn} a turn" * (limit.per_turn is not None))
    parts += [f"{limit.percent}% of them"] * (limit.percent is not None)
    parts += [f"the shortfall of {limit.shortfall_of}"] * bool(limit.shortfall_of)
    text = " + ".join([*parts, *map(_count_text, limit.counts)]).replace("+ -1 x", "-")
    return f"({text}{f', never below {limit.at_least}' if limit.at_least else ''})"


def _bound(limit: Limit | None, number: int | None) -> int | str | None:
    if limit is None or number is not None:
        return number
    return limit.base if limit == Limit(limit.base) else _limit_text(limit)


def _amount(clause: Clause, bounds: Bounds) -> str:
    chosen, least, most = clause.selection, _bound(clause.min, bounds[0]), _bound(clause.max, bounds[1])
    if most is None:
        text = f"at least {amount_text(chosen, least or 0)}"
    elif least is None:
        text = f"at most {amount_text(chosen, most)}" if most else amount_text(chosen, "no")
    else:
        text = f"{'exactly' if least == most else f'from {least} to'} {amount_text(chosen, most)}"
    return text + _exceptions(chosen) + ", zones of control counted," * chosen.zoc


def _who(rule: Rule, chosen: Selection) -> str:
    who = joined(chosen.nations) or ("Each nation" if rule.each == "nation" else "All nations")
    who += f" of the {joined(chosen.sides, 'or')} side" if chosen.sides else ""
    return who + (f" but {joined(chosen.except_nations)}" if chosen.except_nations else "")


def _where(rule: Rule, brief: bool) -> str:
    chosen = rule.selection
    # Once the numbers are settled, the rule's own few words for a zone read better than its definition.
    places = (rule.where if chosen.fronts or (brief and chosen.near) else "") or places_text(chosen)
    if rule.each == "hex":
        return f"for each {rule.room.get('per', 'hex')} {places}".removesuffix(" on the board")
    several = len(chosen.places + chosen.areas + chosen.fronts) > 1 or chosen.near or chosen.border
    return places + ", in each" * bool(rule.each == "place" and several)


def _clause_text(rule: Rule, clause: Clause, bounds: Bounds = _AS_WRITTEN) -> str:
    chosen, parts = clause.selection, []
    if clause.min or clause.max:
        inherits = chosen is rule.selection or (rule.each in ("hex", "place") and not chosen.names_places)
        where = _where(rule, bounds != _AS_WRITTEN) if inherits else places_text(chosen)
        parts.append(f"{_who(rule, chosen)}: {_amount(clause, bounds)} {where}")
    parts += (_clause_text(rule, each) for each in clause.all_of)
    if clause.any_of:
        parts.append("Either " + " or ".join(f"[{_clause_text(rule, each)}]" for each in clause.any_of))
    return "; and ".join(parts)


def settled_bounds(requirement: Requirement, certain: bool = False) -> Bounds:
    """The least and the most, where the scenario alone settles them."""
    if (tally := requirement.tally) is None:
        return _AS_WRITTEN
    _, least, most = standing_of(tally, empty_board, certain)
    return (least if constant_of(tally.least) else None, most if constant_of(tally.most) else None)


def demand_text(rule: Rule, bounds: Bounds = _AS_WRITTEN) -> str:
    """`India: at least 4 infantry factors in India`. `bounds` take the place of those written."""
    if rule.each in ("counter", "ship"):
        return (
            "Every nation: compared with its forces" if rule.each == "counter" else "Every named ship: once"
        )
    return _clause_text(rule, rule.clause, bounds)
