"""The public functions. Each imports the solver, pandas and the views only when it needs them."""

from setup_solver.api.balance import BalanceResult, balance
from setup_solver.api.checking import CheckResult, check, open_places, progress, unplaced
from setup_solver.api.designing import RangeResult, draw_map, unit_range
from setup_solver.api.fixing import FixResult, fix
from setup_solver.api.generating import Generation, NoLegalSetup, generate
from setup_solver.api.reference import RuleList, rules_in_force
from setup_solver.api.sheets import Sheet, parse_setup, read_setup
from setup_solver.api.sweep import SweepResult, sweep
from setup_solver.api.transition import OpeningResult, PoolResult, opening, pool
from setup_solver.files.scenarios import load_scenario
from setup_solver.files.scenarios import shipped_scenarios as scenarios
from setup_solver.game.errors import InputError
from setup_solver.game.scenario import Scenario
from setup_solver.solver.clock import OutOfTime

__all__ = [
    "BalanceResult",
    "CheckResult",
    "FixResult",
    "Generation",
    "InputError",
    "NoLegalSetup",
    "OpeningResult",
    "OutOfTime",
    "PoolResult",
    "RangeResult",
    "RuleList",
    "Scenario",
    "Sheet",
    "SweepResult",
    "balance",
    "check",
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
    "scenarios",
    "sweep",
    "unit_range",
    "unplaced",
]
