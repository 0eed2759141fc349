"""Turns rules into tallies, settling everything that the scenario alone decides."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from setup_solver.game.rule import Count, Guard, Limit, Rule, Selection, holds
from setup_solver.game.scenario import Scenario
from setup_solver.rules.capacity import Room, rooms_of
from setup_solver.rules.regions import Atlas
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import (
    NOTHING,
    UNBOUNDED,
    Lesser,
    Quantity,
    Span,
    Sum,
    Tally,
    Term,
    Total,
    constant_of,
    fixed,
    weigher,
)


def compile_rules(scenario: Scenario, nations: Iterable[str], places: Iterable[str] = ()) -> Ruleset:
    """The rules in force for these nations. The board learns any Pacific hexes among a sheet's `places`."""
    return Compiler(scenario, nations, places).ruleset()


def nations_with_forces(scenario: Scenario) -> list[str]:
    """Every nation that has units, or may have."""
    return [name for name, forces in scenario.forces.items() if not forces.complete or forces.whole_pool()]


class Compiler:
    def __init__(self, scenario: Scenario, nations: Iterable[str], places: Iterable[str] = ()) -> None:
        self.scenario, self.facts = scenario, scenario.facts
        self.present = dict.fromkeys(nations)
        self.atlas = Atlas(scenario, scenario.board.including(places))
        self._rules = {rule.id: rule for rule in scenario.rules}

    def ruleset(self) -> Ruleset:
        in_force = [rule for rule in self.scenario.rules if holds(rule.when, self.facts)]
        special = {rule.each: rule for rule in reversed(in_force)}
        tallies = [
            tally
            for rule in in_force
            if rule.each not in ("hex", "counter", "ship")
            for each in self._expanded(rule)
            for tally in self._tallies(each)
        ]
        rooms = [room for rule in in_force if rule.each == "hex" for room in self._rooms(rule)]
        nations = tuple(self.present)
        return Ruleset(
            self.atlas, nations, tuple(tallies), tuple(rooms), special.get("counter"), special.get("ship")
        )

    def _counted(self, chosen: Selection) -> tuple[str, ...]:
        """The selection's nations that are on the sheet."""
        named = chosen.nations or self.present
        return tuple(name for name in named if name in self.present and name not in chosen.except_nations)

    def _absent(self, chosen: Selection, rule: Rule) -> tuple[str, ...]:
        skipped = {*self.present, *chosen.except_nations, *rule.none_if_absent}
        return tuple(
            name for name in chosen.nations or nations_with_forces(self.scenario) if name not in skipped
        )

    def term(self, chosen: Selection, strict: bool = False) -> Term:
        nations = self._counted(chosen)
        weigh = weigher(chosen, self.scenario.unit_values)
        return Term(frozenset(nations), weigh, self.atlas.region(chosen, nations), strict)

    def _expanded(self, rule: Rule) -> Iterator[Rule]:
        chosen = rule.selection
        if rule.each == "nation":
            for name in self._counted(chosen):
                yield replace(rule, selection=replace(chosen, nations=(name,)))
        elif rule.each == "place":
            for name in chosen.places:
                yield replace(rule, selection=replace(chosen, places=(name,)))
        else:
            yield rule

    def _breach(self, rule: Rule) -> str:
        return "violation" if rule.binds_when and holds(rule.binds_when, self.facts) else rule.breach

    def _rooms(self, rule: Rule) -> list[Room]:
        rule = replace(rule, breach=self._breach(rule))
        term = self.term(rule.selection)
        each = constant_of(self._bound(rule.max, rule)) or NOTHING
        return rooms_of(rule, self.atlas.board, term.nations, term.weigh, each.low, term.region)

    def _tallies(self, rule: Rule) -> Iterator[Tally]:
        nations = self._counted(rule.selection)
        guards = self._guards(rule) if set(nations) - set(rule.none_if_absent) else None
        if guards is None or (
            rule.min and rule.min.shortfall_of and not self._shortfall(rule.min.shortfall_of)
        ):
            return
        least = self._bound(rule.min, rule)
        tally = Tally(
            rule,
            Sum(self.term(rule.selection, strict=rule.kind == "stacking")),
            least,
            self._bound(rule.max, rule),
            guards,
            breach=self._breach(rule),
            absent=self._absent(rule.selection, rule) if least else (),
            nations=nations,
            doubt=self._doubt(rule),
        )
        available = self._available(rule) if least and rule.lacking != "binds" and not tally.absent else None
        if least is None or available is None:
            # A waived quota asks only for units that the nation is known to have.
            if not (rule.lacking == "waived" and rule.min and rule.min.shortfall_of):
                yield tally
            return
        quota, supply = constant_of(least), constant_of(available)
        if quota and supply and supply.low >= quota.high:
            yield tally
            return
        yield replace(tally, least=Lesser((least, available)))
        if rule.lacking == "due" and tally.breach != "note":
            yield Tally(rule, available, least, guards=guards, breach="due", nations=nations, to_build=True)

    def _guards(self, rule: Rule) -> tuple[tuple[Tally, ...], ...] | None:
        """The conditions that a setup decides; None if the scenario has already switched the rule off."""
        groups = [tuple(self._guard(guard, rule) for guard in rule.only_if_any)] if rule.only_if_any else []
        for earlier in (self._rules[name] for name in rule.waits_for if name in self._rules):
            if available := self._available(earlier):
                filled = Tally(earlier, available, self._bound(earlier.min, earlier))
                if available.term:
                    groups.append((filled,))
                elif not filled.outcome(lambda _: NOTHING).possibly:
                    return None
        return tuple(groups)

    def _guard(self, guard: Guard, rule: Rule) -> Tally:
        amount = Sum(self.term(guard.selection, strict=rule.kind == "stacking"))
        absent = self._absent(guard.selection, rule) if guard.selection.nations else ()
        return Tally(rule, amount, fixed(guard.min), absent=absent)

    def _in_pool(self, chosen: Selection) -> tuple[Span, bool]:
        """What the selection's nations can have on the board by now, and whether that is all known."""
        weigh = weigher(chosen, self.scenario.unit_values)
        low, high, known = 0, 0, True
        for name in self._counted(chosen):
            forces = self.scenario.forces[name]
            units = forces.at_start if self.scenario.at_setup else forces.arrived_by(self._number("turn").low)
            low += sum(weigh(unit).low * count for unit, count in units.items())
            high += sum(weigh(unit).high * count for unit, count in units.items())
            nation = self.scenario.nations[name]
            kinds = (unit for unit in (*nation.counters, *nation.ships) if weigh(unit).high)
            known = known and forces.complete and all(map(forces.knows_all, kinds))
        return Span(low, high), known

    def _available(self, rule: Rule) -> Sum | None:
        """What the nation has for a quota after earlier garrisons; None if nothing can show a lack."""
        chosen = rule.selection
        pool, known = self._in_pool(chosen)
        if rule.has_fact:
            stated = self._number(rule.has_fact)
            return fixed(*map(min, pool, stated)) if known else fixed(*stated)
        if not known:
            return None
        earlier = self._rules.get(rule.after)
        owed = (constant_of(self._bound(earlier.min, earlier)) or NOTHING).low if earlier else 0
        if self.scenario.at_setup:
            return fixed(max(pool.low - owed, 0), max(pool.high - owed, 0))
        anywhere = replace(self.term(chosen), region=self.atlas.board.everywhere)
        return Sum(anywhere, Span(-owed, -owed))

    def _shortfall(self, name: str) -> int:
        rule = self._rules.get(name)
        if rule is None:
            return 0
        quota, supply = constant_of(self._bound(rule.min, rule)), constant_of(self._available(rule))
        return max(quota.low - supply.high, 0) if quota and supply else 0

    def _number(self, fact: str) -> Span:
        value = self.facts[fact]
        return Span(value, value) if isinstance(value, int) else Span(0, UNBOUNDED)

    def _bound(self, limit: Limit | None, rule: Rule) -> Quantity | None:
        if limit is None:
            return None
        low = high = limit.base + (self._shortfall(limit.shortfall_of) if limit.shortfall_of else 0)
        if limit.fact:
            first, last = self._number(limit.fact)
            values = [first * limit.times, last * limit.times]
            if limit.table:
                values = list(limit.table[min(max(first, 0), len(limit.table) - 1) : max(last, 0) + 1])
            low, high = low + min(values), high + max(values)
        if limit.pool:
            pool, known = self._in_pool(rule.selection)
            low, high = low + pool.low, high + (pool.high if known else UNBOUNDED)
        if limit.at_least is not None:
            low, high = max(low, limit.at_least), max(high, limit.at_least)
        counts = [self._count(count, rule) for count in limit.counts if holds(count.when, self.facts)]
        return Total((fixed(low, high), *counts)) if counts else fixed(low, high)

    def _count(self, count: Count, rule: Rule) -> Quantity:
        quantity: Quantity = Sum(self.term(count.selection))
        if count.selection.nations and self._absent(count.selection, rule):
            unknown = Sum(self.term(count.selection), Span(0, UNBOUNDED))
            quantity = fixed(*self._number(count.or_fact)) if count.or_fact else unknown
        if count.up_to is not None:
            quantity = Lesser((quantity, fixed(count.up_to)))
        return Total((quantity,), count.times)

    def _doubt(self, rule: Rule) -> str:
        """Why the scenario or the choice of nations may leave the rule undecided."""
        limits = [limit for limit in (rule.min, rule.max) if limit]
        counts = [count for limit in limits for count in limit.counts]
        others = [count.selection for count in counts] + [guard.selection for guard in rule.only_if_any]
        absent = dict.fromkeys(name for each in others if each.nations for name in self._absent(each, rule))
        facts = [*(limit.fact for limit in limits), *(count.or_fact for count in counts)]
        unknown = [name for name in facts if name and self.facts[name] is None]
        steps = [f"put {' and '.join(absent)} on the sheet"] * bool(absent)
        steps += [f"set the fact {name}" for name in unknown]
        return f"To decide this, {', or '.join(steps)}." if steps else ""
