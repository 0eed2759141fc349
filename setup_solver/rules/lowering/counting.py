"""Turns a rule's selections and limits into quantities, for the nations on a sheet."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from setup_solver.game.places import Region
from setup_solver.game.rule import Count, Limit, Rule, Selection, holds
from setup_solver.game.scenario import Scenario
from setup_solver.rules.lowering.carriers import ashore
from setup_solver.rules.lowering.holdings import Accounts, Claim, Holdings
from setup_solver.rules.quantities import (
    Excess,
    Greater,
    Lesser,
    Quantity,
    Share,
    Sum,
    Term,
    Total,
    constant_of,
    fixed,
    total,
    weigher,
    with_trait,
)
from setup_solver.rules.reading import NOTHING, UNBOUNDED, Span
from setup_solver.rules.regions import Atlas


def nations_with_forces(scenario: Scenario) -> list[str]:
    """Every nation that has units, or may have."""
    return [
        name
        for name, forces in scenario.forces.items()
        if not forces.complete or any(forces.at_start.values()) or forces.whole_pool()
    ]


class Counting:
    def __init__(self, atlas: Atlas, nations: Iterable[str], accounts: Accounts) -> None:
        self.atlas, self.scenario, self.facts = atlas, atlas.scenario, atlas.scenario.facts
        self.present = dict.fromkeys(nations)
        self.holdings = Holdings(self.scenario, self.present, atlas.board.everywhere, accounts)
        self.rules = {rule.id: rule for rule in self.scenario.rules}
        self._counted: dict[object, tuple[str, ...]] = {}
        self._nation_sets: dict[tuple[str, ...], frozenset[str]] = {}

    def breach(self, rule: Rule) -> str:
        return "violation" if rule.binds_when and holds(rule.binds_when, self.facts) else rule.breach

    def _selected(self, chosen: Selection, names: Iterable[str]) -> tuple[str, ...]:
        if chosen.sides:
            names = [name for name in names if self.atlas.side_of(name) in chosen.sides]
        return tuple(name for name in names if name not in chosen.except_nations)

    def counted(self, chosen: Selection) -> tuple[str, ...]:
        """The selection's nations that are on the sheet."""
        key = (chosen.nations, chosen.except_nations, chosen.sides)
        if key not in self._counted:
            present = filter(self.present.__contains__, chosen.nations or self.present)
            self._counted[key] = self._selected(chosen, present)
        return self._counted[key]

    def absent(self, chosen: Selection, rule: Rule) -> tuple[str, ...]:
        named = chosen.nations or nations_with_forces(self.scenario)
        missing = (name for name in named if name not in self.present and name not in rule.none_if_absent)
        return self._selected(chosen, missing)

    def term(self, chosen: Selection, here: Region | None = None, strict: bool = False) -> Term:
        """`here` takes the place of the selection's own places."""
        nations = self.counted(chosen)
        if (shared := self._nation_sets.get(nations)) is None:
            shared = self._nation_sets[nations] = frozenset(nations)
        weigh = weigher(chosen, self.scenario.unit_values)
        return Term(shared, weigh, here or self.atlas.region(chosen, nations), strict)

    def amount(self, chosen: Selection, here: Region | None = None, strict: bool = False) -> Quantity:
        term = self.term(chosen, here, strict)
        inside = ashore(term) if chosen.ashore else Sum(term)
        if not chosen.zoc:
            return inside
        around = self.atlas.around(term.region)
        return total(inside, Sum(Term(term.nations, with_trait(term.weigh, "zoc"), around, strict)))

    def number(self, fact: str) -> Span:
        value = self.facts[fact]
        return Span(value, value) if isinstance(value, int) else Span(0, UNBOUNDED)

    def bound(self, limit: Limit | None, chosen: Selection, rule: Rule) -> Quantity | None:
        """A limit on the selection's count."""
        if limit is None:
            return None
        low = high = limit.base + (self.shortfall(limit.shortfall_of) if limit.shortfall_of else 0)
        if limit.fact:
            first, last = self.number(limit.fact)
            values = [first * limit.times, last * limit.times]
            if limit.table:
                values = list(limit.table[min(max(first, 0), len(limit.table) - 1) : max(last, 0) + 1])
            low, high = low + min(values), high + max(values)
        own: Quantity = fixed(low, high)
        if limit.pool:
            own = total(own, self._pool(self.term(chosen), limit.per_turn))
        if limit.percent is not None:
            own = total(own, Share((self.holdings.in_play(self.term(chosen)),), limit.percent))
        if limit.at_least is not None:
            own = Greater((own, fixed(limit.at_least)))
        if not isinstance(own, Sum) and (settled := constant_of(own)):
            own = fixed(*settled)
        counts = (self._count(count, rule) for count in limit.counts if holds(count.when, self.facts))
        return total(own, *counts)

    def raised_to_forces(self, most: Quantity, chosen: Selection) -> Quantity:
        """A maximum that allows whatever the scenario itself gives the nations."""
        if not (listed := self.holdings.in_lists(self.term(chosen))):
            return most
        raised = Greater((most, fixed(listed)))
        return fixed(*settled) if (settled := constant_of(raised)) else raised

    def _pool(self, term: Term, per_turn: int | None) -> Quantity:
        holdings = self.holdings
        known = holdings.knows_all(term)
        if known and holdings.turn is None:
            return holdings.in_play(term)
        listed = fixed(*holdings.listed(term)) if per_turn is None else holdings.buildable(term, per_turn)
        return listed if known else Greater((listed, fixed(0, UNBOUNDED)))

    def with_unseen(self, amount: Quantity, chosen: Selection, rule: Rule) -> Quantity:
        """Where a rulebook limit hangs on another nation's units, any left off the sheet may count too."""
        of_others = (
            chosen.nations
            and rule.selection.nations
            and set(chosen.nations).isdisjoint(rule.selection.nations)
        )
        unseen = self.holdings.unseen(self.term(chosen)) if rule.origin and of_others else None
        return total(amount, unseen) if unseen else amount

    def _count(self, count: Count, rule: Rule) -> Quantity:
        quantity = self.with_unseen(self.amount(count.selection), count.selection, rule)
        # A fact stands in for whole armies, which a sheet of garrisons does not show.
        in_part = count.or_fact and self.holdings.accounts.rest_elsewhere
        if count.selection.nations and (in_part or self.absent(count.selection, rule)):
            if count.or_fact and self.facts[count.or_fact] is not None:
                quantity = Greater((quantity, fixed(*self.number(count.or_fact))))
            else:
                quantity = total(quantity, fixed(0, UNBOUNDED))
        if count.produced:
            term = self.term(count.selection)
            shown = Excess((self.holdings.on_sheet(term), fixed(*self.holdings.listed(term))))
            quantity = Lesser((quantity, total(shown, fixed(0, UNBOUNDED))))
        if count.up_to is not None:
            quantity = Lesser((quantity, fixed(count.up_to)))
        return Total((quantity,), count.times)

    def quota(self, rule: Rule | None) -> int:
        """A rule's minimum, as far as the scenario alone settles it."""
        return (constant_of(self.bound(rule.min, rule.selection, rule)) or NOTHING).low if rule else 0

    def shortfall(self, name: str) -> int:
        """How much of the named rule's minimum its nation lacks the units for."""
        rule = self.rules.get(name)
        supply = constant_of(self.available(rule)) if rule else None
        return max(self.quota(rule) - supply.high, 0) if supply else 0

    def available(self, rule: Rule) -> Quantity | None:
        """What the nation has for a quota after earlier garrisons; None if nothing can show a lack."""
        holdings, term = self.holdings, self.term(rule.selection, self.holdings.everywhere)
        known = holdings.knows_all(term)
        if rule.has_fact:
            stated = self.number(rule.has_fact)
            return fixed(*map(min, holdings.listed(term), stated)) if known else fixed(*stated)
        if not known:
            # Stand-ins that nobody has listed are asked for as far as the sheet itself shows any.
            stands_in = rule.lacking == "waived" and rule.min and rule.min.shortfall_of
            return holdings.on_sheet(term) if stands_in else None
        has = self._despite_choices.get(rule.id) if self._before_choosing.is_chosen(term) else None
        has, owed = has or holdings.in_play(term), self.quota(self.rules.get(rule.after))
        return Excess((has, fixed(owed))) if owed else has

    @cached_property
    def _before_choosing(self) -> Holdings:
        """The holdings with every force-pool choice open: one already made is no excuse either."""
        forces, held = self.scenario.forces, self.holdings
        opened = {name: each.before_choosing for name, each in forces.items() if each.before_choosing}
        if not opened:
            return held
        return Holdings(
            replace(self.scenario, forces={**forces, **opened}), held.nations, held.everywhere, held.accounts
        )

    @cached_property
    def _despite_choices(self) -> dict[str, Quantity]:
        """By rule id, at setup: the binding quotas compete for the same choices, so are settled together."""
        claims = {}
        for rule in self.scenario.rules if self.holdings.turn is None else ():
            plain = rule.min and rule.lacking != "binds" and not (rule.each or rule.min.shortfall_of)
            if plain and holds(rule.when, self.facts) and self.breach(rule) == "violation":
                term = self.term(rule.selection, self.holdings.everywhere)
                if self._before_choosing.is_chosen(term):
                    claims[rule.id] = Claim(term, self.quota(rule) + self.quota(self.rules.get(rule.after)))
        found = self._before_choosing.despite_choices(list(claims.values()))
        return {name: found[claim] for name, claim in claims.items()}
