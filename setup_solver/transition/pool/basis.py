"""What one power's conversion starts from: its end state, and its part of `constraints/tables/pools.toml`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from setup_solver.game.data import load_table
from setup_solver.game.end_state import EndState
from setup_solver.game.forces import Forces
from setup_solver.game.nations import Nation, shipped_nations
from setup_solver.game.power_state import STEPS_PER_RESULT, Counts, PowerState
from setup_solver.game.units import Unit, unit_from_label, units_from_table
from setup_solver.rules.findings import Finding
from setup_solver.rules.stated_ceilings import maginot_factors, most_trained_nas

Row = Mapping[str, Any]
REPLACEMENT = Unit("replacement")
UNIT_KINDS = ("armor", "infantry", "air")


def pool_table() -> Row:
    return load_table("pools")


def is_converted(unit: Unit) -> bool:
    """Whether Gathering Storm armor, infantry and air units decide how many of these a power has."""
    return unit.branch in ("ground", "air") and unit != REPLACEMENT


def part_of(unit: Unit) -> str:
    """The part of the conversion that gives a unit. Airborne units are paid for with air."""
    return unit.type if unit.type in ("armor", "infantry") else "air"


def rung(ladder: Sequence[Row], steps: int) -> Row:
    """The last row of a ladder that so many steps of research reach."""
    return [row for row in ladder if row["steps"] <= steps][-1]


class Grant(NamedTuple):
    """An allowable build that research gives. A counted one is paid for out of the air force."""

    unit: Unit
    counted: bool
    cites: tuple[str, ...]


@dataclass(frozen=True)
class Basis:
    end_state: EndState
    power: str
    claims: Mapping[str, Forces] = field(default_factory=dict)
    # Taken to have mobilized the optional shipyard, where the end state does not say.
    assumes_new_shipyard: bool = False
    # The 3-3 units taken to come from excess purges, likewise.
    assumed_purge_infantry: int = 0
    # Set where the units are a solver's variables: some infantry or air is among those delayed.
    assumes_more_to_come: bool = False

    def with_units(self, **counts: Any) -> Basis:
        """As if the end state listed these `Counts` of armor, infantry or air."""
        powers = {**self.end_state.powers, self.power: replace(self.state, **counts)}
        return replace(self, end_state=replace(self.end_state, powers=powers))

    def has_delayed(self, *kinds: str) -> bool:
        return self.assumes_more_to_come or any(getattr(self, kind).delayed for kind in kinds)

    @property
    def state(self) -> PowerState:
        return self.end_state.powers.get(self.power) or PowerState()

    @property
    def rules(self) -> Row:
        rules: Row = pool_table()["power"][self.power]
        return rules

    @property
    def nation(self) -> Nation:
        return shipped_nations()[self.power]

    @property
    def claim(self) -> Forces | None:
        return self.claims.get(self.power)

    @property
    def partner(self) -> Basis | None:
        return Basis(self.end_state, self.rules["partner"], self.claims) if "partner" in self.rules else None

    @property
    def armor(self) -> Counts:
        return self.state.armor or Counts()

    @property
    def infantry(self) -> Counts:
        return self.state.infantry or Counts()

    @property
    def air(self) -> Counts:
        return self.state.air or Counts()

    def delay(self, kind: str) -> int:
        """GS 4.13."""
        return int(pool_table()["delay"][kind])

    @property
    def infantry_delay(self) -> str:
        """The kind of delay of the counters that its Gathering Storm infantry units give."""
        return str(self.rules.get("infantry_delay", "infantry"))

    def mobilization_turns(self, kind: str) -> list[int]:
        """When its delayed units of a type were mobilized, if given; the last turn before the war is 0."""
        first = self.end_state.first_turn
        return [turn.number(first) for turn in self.state.mobilized.get(kind, ())] if first else []

    def steps(self, project: str) -> int:
        """Steps of research; either partner may list what an alliance researches together."""
        shared = project in pool_table()["alliance_research"] and "partner" in self.rules
        return self.end_state.steps(project, self.power, *([self.rules["partner"]] if shared else []))

    def results(self, project: str) -> int:
        return self.steps(project) // STEPS_PER_RESULT

    @property
    def most_mobilizations(self) -> int:
        """One for each factory, with all that aggressions can have gained if those are not given."""
        done = self.end_state.aggressions
        gained = sum(done is None or each in done for each in self.rules.get("factories_from", ()))
        return int(self.rules["factories"][1]) + gained

    @property
    def shipyards(self) -> int:
        if self.state.shipyards is not None:
            return self.state.shipyards
        return int(self.rules.get("shipyards", {}).get("most" if self.assumes_new_shipyard else "initial", 0))

    @property
    def new_shipyards(self) -> int:
        """Those mobilized in the course of Gathering Storm."""
        return max(0, self.shipyards - int(self.rules["shipyards"]["initial"]))

    @property
    def counted_shipyards(self) -> int:
        return max(0, self.shipyards - self.rules["shipyards"]["free"]) if "shipyards" in self.rules else 0

    @property
    def purge_infantry(self) -> int:
        """GS 4.73E."""
        given = self.state.purge_infantry
        return self.assumed_purge_infantry if given is None else given

    @property
    def purge_infantry_unknown(self) -> bool:
        """The purges went past full cohesion, and the end state does not say what that added."""
        return self.power == "Russia" and self.excess_purges > 0 and self.state.purge_infantry is None

    @property
    def excess_purges(self) -> int:
        """The purge level beyond full cohesion; below 0 if short of it, and 0 if not given."""
        full: int = load_table("opening")["cohesion"]["full"]["purges"]
        return 0 if self.end_state.purges is None else self.end_state.purges - full

    @property
    def grants(self) -> list[Grant]:
        return [
            Grant(unit_from_label(row["unit"]), row["counted"], tuple(row["cites"]))
            for row in self.rules.get("grants", ())
            if self.steps(row["project"]) >= row["steps"]
        ]

    @property
    def danzig_units(self) -> dict[Unit, int]:
        return units_from_table(
            self.rules.get("danzig", {}) if self.end_state.danzig_taken_peacefully else {}
        )

    @property
    def maginot_factors(self) -> int:
        return maginot_factors(self.power, self.state)

    @property
    def carrier_nas(self) -> int:
        """The NAS that the power must have for its CVLs (GS 4.34D, 4.44B, 4.54C)."""
        state, starting = self.state, self.rules.get("starting_cvls", 0)
        listed = _cvls(state.launched or {}) + sum(
            hull.ship.type == "CVL" for hull in state.under_construction
        )
        claimed = _cvls(self.claim.whole_pool()) - starting if self.claim else 0
        return int(pool_table()["nas_per_cvl"] * (starting + max(state.cvls, listed, claimed)))

    @property
    def trained_nas(self) -> int | None:
        """The most At Start NAS for Germany or Italy; None if the turns of training are not given."""
        turns = self.state.naval_air_turns
        return sum(turns) if turns or not self.results("naval_air_training") else None

    @property
    def most_nas(self) -> int | None:
        """The same, or else the most that the turns of Gathering Storm allow."""
        return most_trained_nas(self.end_state, self.state)

    def key(self, name: str) -> str:
        return f"gathering_storm.{self.power.lower()}.{name}"

    def cite(self, part: str) -> str:
        return str(self.rules["cites"][part])

    def rule_id(self, topic: str) -> str:
        return f"pool-{self.power.lower()}-{topic}"

    def finding(self, rule: str, cites: Iterable[str], message: str, **numbers: Any) -> Finding:
        """A finding that cites its own rules, and then the power's section."""
        every = tuple(dict.fromkeys((*cites, self.cite("section"))))
        return Finding(self.rule_id(rule), "pool", every, message, self.power, **numbers)

    def bound(
        self, rule: str, cites: Iterable[str], what: str, have: int, least: int = 0, most: int | None = None
    ) -> Iterator[Finding]:
        """A finding, if a count is outside its bounds."""
        if least <= have <= (have if most is None else most):
            return
        if least == most:
            wanted = f"must have exactly {most}" if most else "may have no"
        else:
            wanted = f"must have at least {least}" if have < least else f"may have at most {most}"
        message = f"{self.power} {wanted} {what}, and has {have}."
        yield self.finding(rule, cites, message, have=have, min=least or None, max=most)


def _cvls(units: Mapping[Unit, int]) -> int:
    return sum(count for unit, count in units.items() if unit.type == "CVL")
