"""The public functions. Each imports the solver, pandas and the views only when it needs them."""

from importlib import import_module
from typing import TYPE_CHECKING

from setup_solver.api.balance import BalanceResult, balance
from setup_solver.api.best import BestOdds
from setup_solver.api.checking import CheckResult, check, open_places, progress, unplaced
from setup_solver.api.designing import Drawing, RangeResult, draw_map, unit_range
from setup_solver.api.fixing import FixResult, fix
from setup_solver.api.generating import Generation, NoLegalSetup, generate
from setup_solver.api.reference import RuleList, rules_in_force
from setup_solver.api.result import Chart
from setup_solver.api.scorecard import CompareResult, ScorecardResult, compare, scorecard
from setup_solver.api.sealing import SealResult, seal, unseal
from setup_solver.api.seek import SeekResult, seek
from setup_solver.api.sheets import Sheet, parse_setup, read_setup
from setup_solver.api.sweep import SweepResult, sweep
from setup_solver.api.templates import template
from setup_solver.api.threats import ThreatsResult, threats
from setup_solver.api.transition import CalendarResult, OpeningResult, PoolResult, calendar, opening, pool
from setup_solver.files.scenarios import (
    box_json_schema,
    load_scenario,
    scenario_from_bytes,
    scenario_json_schema,
    scenario_table,
    scenario_toml,
    with_box,
)
from setup_solver.files.scenarios import shipped_scenarios as scenarios
from setup_solver.game.errors import InputError, Problem
from setup_solver.game.nations import Nation
from setup_solver.game.outbreak import Attack
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Placement, Position, Setup, TaskForce
from setup_solver.game.units import Unit
from setup_solver.rules.findings import Finding, Report
from setup_solver.rules.guidance import Progress
from setup_solver.solver.clock import OutOfTime, watching
from setup_solver.solver.moves import Move
from setup_solver.tactics.odds.threat import Engaged, Threat

__all__ = [
    "Attack",
    "BalanceResult",
    "BestOdds",
    "CalendarResult",
    "Chart",
    "CheckResult",
    "CompareResult",
    "Drawing",
    "Engaged",
    "Finding",
    "FixResult",
    "Generation",
    "InputError",
    "Move",
    "Nation",
    "NoLegalSetup",
    "OpeningResult",
    "OutOfTime",
    "Placement",
    "PoolResult",
    "Position",
    "Problem",
    "Progress",
    "RangeResult",
    "Report",
    "RuleList",
    "Scenario",
    "ScorecardResult",
    "SealResult",
    "SeekResult",
    "Setup",
    "Sheet",
    "SweepResult",
    "TaskForce",
    "Threat",
    "ThreatsResult",
    "Unit",
    "balance",
    "box_json_schema",
    "calendar",
    "check",
    "compare",
    "draw_map",
    "fix",
    "generate",
    "load_scenario",
    "open_places",
    "opening",
    "parse_setup",
    "pool",
    "progress",
    "read_setup",
    "rules_in_force",
    "scenario_from_bytes",
    "scenario_json_schema",
    "scenario_table",
    "scenario_toml",
    "scenarios",
    "scorecard",
    "seal",
    "seek",
    "sweep",
    "template",
    "threats",
    "unit_range",
    "unplaced",
    "unseal",
    "watching",
    "with_box",
]

if TYPE_CHECKING:
    from setup_solver.api.types import *  # noqa: F403
else:

    def __getattr__(name):
        """The deeper types are loaded only on demand, since `check` must start fast."""
        if name[:1].isupper() and name in (types := import_module("setup_solver.api.types")).__all__:
            return getattr(types, name)
        raise AttributeError(f"setup_solver has no attribute {name!r}")
