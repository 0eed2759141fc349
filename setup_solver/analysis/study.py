"""The figures of a balance report. Reading them needs no solver."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from setup_solver.analysis.fronts import FrontRange
from setup_solver.analysis.holdings import Holding
from setup_solver.analysis.scorecard.score import Score
from setup_solver.analysis.trade_offs import TradeOff
from setup_solver.game.rule import Rule
from setup_solver.game.scenario import Scenario
from setup_solver.rules.findings import ILLEGAL, LEGAL, Report

UNCAPPED_BUILDS = (
    "Builds are not capped by BRPs or construction limits: at the end of a turn, each maximum counts "
    "every unit that has arrived as built."
)


def _rule_json(rule: Rule) -> dict[str, Any]:
    return {"rule": rule.id, "cites": list(rule.cites), "house": not rule.origin, "text": rule.text}


@dataclass(frozen=True, slots=True)
class RuleStatus:
    rule: Rule
    # Its bound in words, where it has a plain one.
    demand: str
    redundant: bool
    # The rules that make it redundant, where we looked: none if the force pools alone do.
    implied_by: tuple[str, ...] | None
    # No legal setup clears its bound by more.
    slack: int | None

    def to_json(self) -> dict[str, Any]:
        causes = None if self.implied_by is None else list(self.implied_by)
        own = {"demand": self.demand, "redundant": self.redundant, "implied_by": causes, "slack": self.slack}
        return _rule_json(self.rule) | own


@dataclass(frozen=True, slots=True)
class DueGarrison:
    """A quota that a legal setup may leave unmet, and by how much the units at hand must."""

    rule: Rule
    demand: str
    short: int

    def to_json(self) -> dict[str, Any]:
        return _rule_json(self.rule) | {"demand": self.demand, "short": self.short}


@dataclass(frozen=True, slots=True)
class Forced:
    """Every legal setup has at least these units in the place."""

    nation: str
    place: str
    units: str


@dataclass(frozen=True, slots=True)
class Barred:
    """The nation's territory, split into where these units never stand and the rest."""

    nation: str
    units: tuple[str, ...]
    never: tuple[str, ...]
    rest: tuple[str, ...]


class Figure(NamedTuple):
    """One number of a report. None is unknown."""

    section: str
    subject: str
    name: str
    value: float | None

    @property
    def key(self) -> str:
        return f"{self.subject}: {self.name}"


@dataclass(frozen=True, slots=True)
class Depth:
    """How much of a study to work out."""

    # What has no figure: the rules' effects, forced units, places out of reach and trade-offs.
    details: bool = True
    odds: bool = True
    # Search for the best defenses until they are proven.
    thorough: bool = False


@dataclass(frozen=True)
class Study:
    """Without a legal setup, it has only the report, the forces and the opening."""

    scenario: Scenario
    report: Report
    sides: Sequence[Holding]
    nations: Sequence[Holding]
    fronts: Sequence[FrontRange] = ()
    rules: Sequence[RuleStatus] = ()
    due: Sequence[DueGarrison] = ()
    forced: Sequence[Forced] = ()
    unreachable: Sequence[Barred] = ()
    scores: Sequence[Score] = ()
    trade_offs: Sequence[TradeOff] = ()

    @property
    def feasible(self) -> bool | None:
        return {LEGAL: True, ILLEGAL: False}.get(self.report.verdict)

    @property
    def war_fronts(self) -> list[FrontRange]:
        return [each for each in self.fronts if each.in_this_war]

    @property
    def redundant(self) -> list[str]:
        return [each.rule.id for each in self.rules if each.redundant]

    @property
    def no_slack(self) -> list[str]:
        return [each.rule.id for each in self.rules if each.slack == 0]

    def to_json(self) -> dict[str, Any]:
        return {
            "redundant": self.redundant,
            "no_slack": self.no_slack,
            "sides": {each.name: each.to_json() for each in self.sides},
            "nations": {each.name: each.to_json() for each in self.nations},
            "fronts": [each.to_json() for each in self.fronts],
            "trade_offs": [each.to_json() for each in self.trade_offs],
            "rules": [each.to_json() for each in self.rules],
            "due_garrisons": [each.to_json() for each in self.due],
            "forced": [asdict(each) for each in self.forced],
            "unreachable": [
                {key: value if isinstance(value, str) else list(value) for key, value in asdict(each).items()}
                for each in self.unreachable
            ],
        }
