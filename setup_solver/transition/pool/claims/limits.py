"""The limits that a claimed pool must keep whatever the units behind it. They need no solver."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from setup_solver.game.forces import Forces
from setup_solver.game.power_state import Counts
from setup_solver.game.units import Unit, listing_order, unit_from_label, units_from_table
from setup_solver.rules.findings import Finding
from setup_solver.transition.pool.air import AAF, BOMBER, NAS, SQUADRON
from setup_solver.transition.pool.basis import REPLACEMENT, Basis, is_converted, part_of, pool_table
from setup_solver.transition.pool.conversion import by_state, replacements
from setup_solver.transition.pool.ground import INFANTRY_1, INFANTRY_3, armor_rung, ladder_armor
from setup_solver.transition.pool.ledger import ALLOWABLE, AT_START, DELAYED, STATE_NAMES, STATES
from setup_solver.transition.pool.powers import britain, germany, russia


def _count(units: Mapping[Unit, int], selector: str) -> int:
    return sum(count for unit, count in units.items() if unit.matches(selector))


class ClaimLimits:
    """A claim that may lack units is held only to the maximums."""

    def __init__(self, basis: Basis, claim: Forces) -> None:
        self.basis, self.states, self.pool = basis, by_state(claim), claim.whole_pool()
        self.at_start = self.states[AT_START]
        self.whole = claim.complete and (basis.state.mobilizations is not None or basis.state.lists_units)

    def findings(self) -> Iterator[Finding]:
        yield from self._foreign_units()
        yield from self._german_armor() if self.basis.power == "Germany" else self._ladder_armor()
        yield from self._infantry()
        yield from self._research_units()
        yield from self._naval_air()
        yield from self._replacements()

    def _bound(
        self, rule: str, cites: Iterable[str], what: str, have: int, least: int = 0, most: int | None = None
    ) -> Iterator[Finding]:
        return self.basis.bound(rule, cites, what, have, least if self.whole else 0, most)

    def _foreign_units(self) -> Iterator[Finding]:
        basis = self.basis
        possible = set(map(unit_from_label, basis.rules["units"]))
        for unit in sorted(filter(is_converted, self.pool.keys() - possible), key=listing_order):
            cites = [basis.cite(part_of(unit)), *pool_table()["barred_by"].get(unit.type, ())]
            what = f"{basis.nation.label(unit)} in a pool from Gathering Storm"
            yield from self._bound("counter", cites, what, self.pool[unit], most=0)
        what = "At Start squadrons outside an AAF or NAS"
        yield from self._bound("air", ["GS 4.14", basis.cite("air")], what, self.at_start[SQUADRON], most=0)

    def _german_armor(self) -> Iterator[Finding]:
        basis, rules = self.basis, self.basis.rules["armor"]
        light, medium, heavy = ([units[each] for units in self.states] for each in germany.ARMOR)
        extra = sum(grant.unit == germany.ARMOR_3 for grant in basis.grants)
        what = "allowable 3-6 armor for its third armor result"
        yield from self._bound("armor", ["GS 4.32C"], what, medium[ALLOWABLE], least=extra)
        medium[ALLOWABLE] = max(0, medium[ALLOWABLE] - extra)
        yield from self._bound("armor", ["GS 4.32A"], "At Start 2-6 armor", light[AT_START], most=0)
        yield from self._bound(
            "armor", ["GS 4.32A", "GS 4.32G"], "2-6 armor", sum(light), most=rules["light"]
        )
        what = f"4-6 armor with {basis.steps('armor')} steps of armor research"
        yield from self._bound("armor", ["GS 4.32C"], what, sum(heavy), most=germany.most_4_6_armor(basis))
        what = "3-6 and 4-6 armor units together"
        yield from self._bound("armor", ["GS 4.32G"], what, sum(medium) + sum(heavy), most=rules["main"])
        if any(heavy):
            what = f"3-6 armor before its first 4-6, with {basis.steps('armor')} steps of armor research"
            least = germany.least_3_6_armor(basis) if germany.most_4_6_armor(basis) else 0
            yield from self._bound("armor-order", ["GS 4.32E", "GS 4.32G"], what, sum(medium), least)
        for state in (AT_START, ALLOWABLE):
            if any(medium[state + 1 :]):
                what = f"{STATE_NAMES[state]} 4-6 armor while a 3-6 unit is still to come into play"
                yield from self._bound("armor-order", ["GS 4.32E"], what, heavy[state], most=0)

    def _ladder_armor(self) -> Iterator[Finding]:
        basis, row = self.basis, armor_rung(self.basis)
        research = f"with {basis.steps('armor')} steps of armor research"
        held = [
            Counter({unit: n for unit, n in units.items() if unit.type == "armor"}) for units in self.states
        ]
        most = len(row["first"]) if "later" not in row else None
        if basis.power == "Russia":
            most = len(row["first"]) + russia.civilian_factories(basis)
            if not russia.allows_5_6_armor(basis):
                yield from self._bound(
                    "armor", ["GS 4.72C"], f"5-6 armor {research}", self.pool[russia.ARMOR_5], most=0
                )
            for units in held:
                units[russia.ARMOR_4] += units.pop(russia.ARMOR_5, 0)
        counts = Counts(*(units.total() for units in held))
        if most is not None and counts.total > most:
            cite, what = ("GS 4.72B", "for its mobilizations") if "later" in row else (row["cite"], research)
            yield from self._bound("armor", [cite], f"armor units {what}", counts.total, most=most)
        elif self.whole and held != (due := ladder_armor(basis, counts)):
            lists = "; ".join(f"{STATE_NAMES[s]} {basis.nation.listing(due[s])}" for s in STATES if due[s])
            message = f"{basis.power}'s {counts.total} armor units must, {research}, be: {lists}."
            yield basis.finding("armor-order", [row["cite"]], message)
        elif not self.whole:
            allowed = ladder_armor(
                basis, Counts(len(row["first"]) + (counts.total if "later" in row else 0))
            )[0]
            for unit, count in sum(held, Counter[Unit]()).items():
                what = f"{basis.nation.label(unit)} {research}"
                yield from self._bound("armor", [row["cite"]], what, count, most=allowed[unit])

    def _most_infantry(self) -> Mapping[Unit, int]:
        basis, rules = self.basis, self.basis.rules
        most = Counter(basis.state.infantry_counters or {})
        if "first_air" in rules:
            most[INFANTRY_1] = rules["first_air"]["infantry"]
        if basis.power == "Britain":
            most[INFANTRY_3] = sum(
                row["units"] for row in rules["infantry"][: britain.most_infantry_units(basis)]
            )
        elif basis.power == "Germany":
            # They come only with 2-6 and 3-6 armor, and with Danzig (GS 4.33B, C).
            armor = rules["armor"]["light"] + rules["armor"]["main"]
            most[INFANTRY_1] = armor + basis.danzig_units.get(INFANTRY_1, 0)
        elif basis.power == "Russia":
            most.update(units_from_table(rules["infantry"]["initial"]["units"]))
            for _ in range(russia.idle_factories(basis)):
                most.update(units_from_table(rules["infantry"]["idle"]["units"]))
            civilian = russia.civilian_factories(basis) * rules["infantry"]["civilian_factors"]
            most[INFANTRY_3] += civilian // INFANTRY_3.factor + basis.purge_infantry
            most[INFANTRY_1] += russia.deferred_factors(basis, self.pool[russia.ARMOR_5])
        elif basis.state.infantry_counters is not None:
            return {unit: most[unit] for unit in self.pool if unit.type == "infantry"}
        return most

    def _infantry(self) -> Iterator[Finding]:
        cites, label = [self.basis.cite("infantry")], self.basis.nation.label
        for unit, most in self._most_infantry().items():
            yield from self._bound("infantry", cites, label(unit), self.pool[unit], most=most)
        what, unbuilt = "allowable 3-3 infantry for its excess purges", self.states[ALLOWABLE][INFANTRY_3]
        yield from self._bound("infantry", ["GS 4.73E"], what, unbuilt, least=self.basis.purge_infantry)

    def _research_units(self) -> Iterator[Finding]:
        """Specialized units, air transports and bombers are all unbuilt, but for Britain's first bomber."""
        basis = self.basis
        cites: dict[str, list[str]] = {}
        for row in basis.rules.get("grants", ()):
            if (unit := unit_from_label(row["unit"])).type != "armor":
                cites.setdefault(unit.type, []).extend(row["cites"])
        granted = Counter(grant.unit.type for grant in basis.grants)
        if "specialized_units" in basis.rules:
            cites["specialized"], granted["specialized"] = ["GS 6.53A"], britain.specialized_units(basis)
        for kind, its_cites in cites.items():
            built = basis.rules.get("starting_bombers", 0) if kind == BOMBER.type else 0
            have, due = _count(self.pool, kind), built + granted[kind]
            miscounted = list(
                self._bound("research", its_cites, f"{kind} units by its research", have, due, due)
            )
            what, started = f"At Start {kind} units", _count(self.at_start, kind)
            yield from miscounted or self._bound("research", its_cites, what, started, built, built)

    def _naval_air(self) -> Iterator[Finding]:
        basis, started = self.basis, self.at_start[NAS]
        if "nas" not in basis.rules["cites"]:
            return
        cites, needed, trained = [basis.cite("nas")], basis.carrier_nas, basis.trained_nas
        if basis.power == "Britain":
            yield from self._bound("naval-air", cites, "At Start NAS for its CVLs", started, least=needed)
            if basis.state.mobilizations == basis.rules["factories"][1] and not self.states[DELAYED]:
                what = "squadrons left over once its last air units have arrived"
                yield from self._bound("air", cites, what, self.pool[SQUADRON], most=0)
            return
        yield from self._bound(
            "naval-air", cites, "At Start NAS by its naval air training", started, most=basis.most_nas
        )
        yield from self._bound("naval-air", cites, "NAS for its CVLs", self.pool[NAS], least=needed)
        if trained is not None and self.at_start[AAF]:
            yield from self._bound(
                "naval-air", cites, "At Start NAS for its CVLs", started, min(needed, trained)
            )

    def _replacements(self) -> Iterator[Finding]:
        basis = self.basis
        if basis.state.replacements is None or not self.pool[REPLACEMENT]:
            return
        cites = ["GS 4.21", "GS 4.22", *(["GS 4.65"] if basis.maginot_factors % 2 else [])]
        for state, due in enumerate(replacements(basis)):
            what = f"{STATE_NAMES[state]} replacements by {basis.key('replacements')}"
            yield from self._bound("replacements", cites, what, self.states[state][REPLACEMENT], due, due)
