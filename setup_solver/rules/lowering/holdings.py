"""What nations have of some units: in their force pools, and to fill a garrison with."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from setup_solver.game.forces import Forces, Kind, PoolChoices, Quota, UnitCounts
from setup_solver.game.places import Region
from setup_solver.game.scenario import Scenario
from setup_solver.game.units import Unit, unit_types
from setup_solver.rules.quantities import Excess, Greater, Lesser, Quantity, Sum, Term, Weigher, fixed, total
from setup_solver.rules.reading import NOTHING, UNBOUNDED, Span


class Accounts(NamedTuple):
    """What a sheet says of the units that it does not place."""

    unbuilt: frozenset[tuple[Kind, int]] = frozenset()
    # Every other unit that it leaves out is taken to stand where no garrison counts it.
    rest_elsewhere: bool = False


class Claim(NamedTuple):
    """A binding minimum, with whatever earlier garrisons take first, against a term's counters anywhere."""

    term: Term
    amount: int


@cache
def _among(weigh: Weigher, units: frozenset[Unit], wanted: bool) -> Weigher:
    return cache(lambda unit: weigh(unit.face_up) if (unit.face_up in units) == wanted else NOTHING)


def _of_kind(term: Term, nation: str, unit: Unit) -> Sum:
    return Sum(Term(frozenset([nation]), _among(term.weigh, frozenset([unit]), True), term.region))


def _weight(weigh: Weigher, units: UnitCounts) -> Span:
    low = high = 0
    for unit, count in units.items():
        each = weigh(unit)
        low, high = low + each.low * count, high + each.high * count
    return Span(low, high)


def _most_produced(weigh: Weigher, forces: Forces) -> int:
    """The most that production can add to a count."""
    if forces.producible_factors is None:
        return _weight(weigh, forces.producible).high
    each_kind = (
        weigh(unit).high * forces.producible_factors // unit.factor
        for unit in forces.producible
        if unit.type == "infantry"
    )
    others = {unit: count for unit, count in forces.producible.items() if unit.type != "infantry"}
    return max(each_kind, default=0) + _weight(weigh, others).high


class Holdings:
    """A term's region is of no account here: these are questions about its nations and units."""

    def __init__(
        self, scenario: Scenario, nations: Collection[str], everywhere: Region, accounts: Accounts
    ) -> None:
        self.scenario, self.nations, self.everywhere, self.accounts = scenario, nations, everywhere, accounts
        # None at setup.
        self.turn = None if scenario.at_setup else int(scenario.facts["turn"] or 1)
        self._at_hand: dict[str, UnitCounts] = {}
        self._open: dict[tuple[PoolChoices, int | None], list[Kind]] = {}

    def at_hand(self, nation: str) -> UnitCounts:
        """The usual pool's At Start units, or at the end of a turn all that have arrived."""
        if nation not in self._at_hand:
            self._at_hand[nation] = self.scenario.forces[nation].at_hand(self.turn)
        return self._at_hand[nation]

    def open_kinds(self, turn: int | None, nations: Iterable[str]) -> dict[PoolChoices, list[Kind]]:
        """Each set of choices that these nations have a part in, with the sheet's kinds that it decides."""
        found = {}
        for choices in dict.fromkeys(each for name in nations for each in self.scenario.forces[name].choices):
            if (choices, turn) not in self._open:
                self._open[choices, turn] = [kind for kind in choices.bounds(turn) if kind[0] in self.nations]
            if kinds := self._open[choices, turn]:
                found[choices] = kinds
        return found

    def _open_in(self, term: Term) -> Iterator[PoolChoices]:
        if any(self.scenario.forces[name].choices for name in term.nations):
            for choices, kinds in self.open_kinds(None, sorted(term.nations)).items():
                if any(term.counts(*kind) for kind in kinds):
                    yield choices

    def has_whole_lists(self, nations: Collection[str]) -> bool:
        """Whether it is the setup, and the scenario lists all the units of some nations."""
        forces = (self.scenario.forces[name] for name in nations)
        return (
            self.turn is None
            and bool(nations)
            and all(each.complete and not each.unlisted for each in forces)
        )

    def knows_all(self, term: Term) -> bool:
        """Whether the scenario lists every such unit that the nations have."""
        for name in term.nations:
            forces, nation = self.scenario.forces[name], self.scenario.nations[name]
            printed = [unit for unit in (*nation.counters, *nation.ships) if term.weigh(unit).high]
            # A nation's list of counters leaves out such types as submarines.
            printed = printed or [unit for unit in map(Unit, unit_types()) if term.weigh(unit).high]
            # What is neither, such as a ship that the texts do not name, may be among the unlisted.
            if not forces.complete or (
                forces.unlisted and not (printed and all(map(forces.knows_all, printed)))
            ):
                return False
        return True

    def in_lists(self, term: Term) -> int:
        """What the scenario lists: At Start for a setup, and later in the whole pool."""
        pools = (self.scenario.forces[name] for name in term.nations)
        return self._sum(term, (each.whole_pool() if self.turn else each.at_start for each in pools)).high

    def _sum(self, term: Term, pools: Iterable[UnitCounts]) -> Span:
        weights = [NOTHING, *(_weight(term.weigh, pool) for pool in pools)]
        return Span(*map(sum, zip(*weights, strict=True)))

    def listed(self, term: Term) -> Span:
        """What the usual pools can have on the board by now."""
        return self._sum(term, map(self.at_hand, term.nations))

    def at_start(self, term: Term) -> Span:
        return self._sum(term, (self.scenario.forces[name].at_start for name in term.nations))

    def buildable(self, term: Term, per_turn: int) -> Quantity:
        """The most that the term can count, if so much can be built in a turn.

        Counters beyond those that the pool held before some turn were built from that turn on. A rate
        that keeps up with the pool sets no limit.
        """
        last, limits = self.turn or 0, []
        pools = {name: self.scenario.forces[name] for name in sorted(term.nations)}
        whole = self._sum(term, (each.possible_by(last) for each in pools.values())).low
        for turn in sorted({1}.union(*(each.arrival_turns() for each in pools.values()))):
            before = {name: each.possible_by(turn - 1) for name, each in pools.items()}
            built = per_turn * (last - turn + 1)
            # Production offers more kinds of counter than it gives at once.
            listed = {name: each.possible_by(turn - 1, produced=False) for name, each in pools.items()}
            produced = sum(_most_produced(term.weigh, each) for each in pools.values())
            for held, more in ((before, built), (listed, built + produced)) if turn <= last else ():
                if self._sum(term, held.values()).low + more < whole:
                    limits.append(total(fixed(more), *self._shown_among(term, held)))
        return Lesser(tuple(limits)) if limits else fixed(UNBOUNDED)

    def _shown_among(self, term: Term, pools: Mapping[str, UnitCounts]) -> Iterator[Quantity]:
        """For each kind of counter, what the term counts of it, but no more than the pool has."""
        for name, pool in pools.items():
            for unit, count in pool.items():
                if term.weigh(unit).high:
                    yield Lesser((_of_kind(term, name, unit), fixed(*_weight(term.weigh, {unit: count}))))

    def on_sheet(self, term: Term) -> Sum:
        return Sum(Term(term.nations, term.weigh, self.everywhere))

    def is_chosen(self, term: Term) -> bool:
        """Whether the player's force-pool choices decide how much of it is At Start."""
        return next(self._open_in(term), None) is not None

    def in_play(self, term: Term) -> Quantity:
        """All such units that the nations have in play, whether or not the sheet shows them."""
        if self.turn is None:
            settled = self.knows_all(term) and not self.is_chosen(term)
            return fixed(*self.listed(term)) if settled else self.on_sheet(term)
        anywhere, parts = Term(term.nations, term.weigh, self.everywhere), list[Quantity]()
        for name in sorted(term.nations):
            counted = {unit: count for unit, count in self._expected(name).items() if term.weigh(unit).high}
            for unit, count in counted.items():
                low, high = _weight(term.weigh, {unit: count})
                # A unit that the sheet neither shows nor lists as unbuilt may be on the board all the same.
                expected = fixed(low * self.accounts.rest_elsewhere, high)
                parts.append(Greater((_of_kind(anywhere, name, unit), expected)))
            others = _among(term.weigh, frozenset(counted), False)
            parts.append(Sum(Term(frozenset([name]), others, self.everywhere)))
        return total(*parts) if parts else fixed(0)

    def _expected(self, nation: str) -> Counter[Unit]:
        """At the end of a turn, the units that the sheet must show, or is taken to have elsewhere.

        Those listed as unbuilt are first of all the ones that started so, and excuse no At Start unit.
        """
        unbuilt = Counter({unit: count for (name, unit), count in self.accounts.unbuilt if name == nation})
        built = Counter(self.at_hand(nation)) - unbuilt
        return (
            built if self.accounts.rest_elsewhere else built & Counter(self.scenario.forces[nation].at_start)
        )

    def unseen(self, term: Term) -> Quantity | None:
        """What the At Start units that a sheet leaves unaccounted for may add; None if there can be none."""
        if self.turn is None or self.accounts.rest_elsewhere:
            return None
        anywhere = Term(term.nations, term.weigh, self.everywhere)
        parts = [
            Excess((fixed(0, most), _of_kind(anywhere, name, unit)))
            for name in sorted(term.nations)
            for unit, count in self._expected(name).items()
            if (most := term.weigh(unit).high * count)
        ]
        return total(*parts) if parts else None

    def unaccounted(self, terms: Collection[Term], shown: Mapping[Kind, int]) -> Counter[Kind]:
        """At the end of a turn, the terms' At Start units that a sheet neither shows nor lists as unbuilt."""
        if self.turn is None or self.accounts.rest_elsewhere:
            return Counter()
        expected = {
            (name, unit): count
            for name in self.nations
            for unit, count in self._expected(name).items()
            if any(term.counts(name, unit) for term in terms if term.region is self.everywhere)
        }
        return Counter(expected) - Counter(shown)

    def despite_choices(self, claims: Sequence[Claim]) -> dict[Claim, Quantity]:
        """What each claim on chosen At Start units can count on. One's own choice excuses no shortage."""
        found: dict[Claim, Quantity] = {claim: fixed(claim.amount) for claim in claims}
        claimants = sorted({name for claim in claims for name in claim.term.nations})
        for choices, kinds in self.open_kinds(None, claimants).items():
            own = [claim for claim in claims if choices in self._open_in(claim.term)]
            if all(self.listed(claim.term).low >= claim.amount for claim in own):
                continue
            quotas, settled = [], []
            for term, amount in own:
                weights = {kind: term.weigh(kind[1]).low for kind in kinds if kind[0] in term.nations}
                usual = sum(each * self.at_hand(name).get(unit, 0) for (name, unit), each in weights.items())
                settled.append(self.listed(term).low - usual)
                quotas.append(Quota(weights, amount - settled[-1]))
            for claim, rest, (least, most) in zip(own, settled, choices.left_for(quotas), strict=True):
                sure = fixed(least + rest)
                varies = least < most and least + rest < claim.amount
                found[claim] = Greater((sure, self.on_sheet(claim.term))) if varies else sure
        return found
