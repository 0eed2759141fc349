"""The types that lie deeper within scenarios and results. The package loads them when one is asked for."""

from setup_solver.analysis.comparison import Change
from setup_solver.analysis.fronts import FrontRange, SideRange
from setup_solver.analysis.holdings import Holding, Strength
from setup_solver.analysis.scorecard.card import Pairing, Scorecard
from setup_solver.analysis.scorecard.score import Score
from setup_solver.analysis.study import Barred, DueGarrison, Forced, RuleStatus, Study
from setup_solver.analysis.sweep.goal import Goal
from setup_solver.analysis.sweep.variant import Variant
from setup_solver.analysis.trade_offs import Step, TradeOff
from setup_solver.api.sheets import Requests
from setup_solver.game.board import Board
from setup_solver.game.combat import CombatModel
from setup_solver.game.end_state import EndState, Influence
from setup_solver.game.facts import Fact, FactSources
from setup_solver.game.forces import Forces, PoolChoices
from setup_solver.game.maps import HexRow
from setup_solver.game.places import Place, Region
from setup_solver.game.power_state import Counts, Hull, PowerState
from setup_solver.game.rule import Border, Clause, Count, Guard, Limit, Near, Rule, Selection
from setup_solver.game.scenario import Front
from setup_solver.game.setup import Remark, SheetFile, Unbuilt
from setup_solver.game.shapes import Flaw, Shape
from setup_solver.game.stated_war import StatedWar
from setup_solver.game.terrain import Ground, Terrain
from setup_solver.game.turns import GameTurn
from setup_solver.game.units import UnitType
from setup_solver.referee.occasion import Occasion
from setup_solver.rules.listing import RuleEntry
from setup_solver.tactics.best.outcome import BestOdds
from setup_solver.transition.calendar.mobilizations import Mobilizations
from setup_solver.transition.opening.figures import Figure
from setup_solver.transition.pool.arrivals import Arrival
from setup_solver.transition.pool.ledger import Choice
from setup_solver.transition.pool.pools import Pool
from setup_solver.transition.pool.totals import Term

__all__ = [
    "Arrival",
    "Barred",
    "BestOdds",
    "Board",
    "Border",
    "Change",
    "Choice",
    "Clause",
    "CombatModel",
    "Count",
    "Counts",
    "DueGarrison",
    "EndState",
    "Fact",
    "FactSources",
    "Figure",
    "Flaw",
    "Forced",
    "Forces",
    "Front",
    "FrontRange",
    "GameTurn",
    "Goal",
    "Ground",
    "Guard",
    "HexRow",
    "Holding",
    "Hull",
    "Influence",
    "Limit",
    "Mobilizations",
    "Near",
    "Occasion",
    "Pairing",
    "Place",
    "Pool",
    "PoolChoices",
    "PowerState",
    "Region",
    "Remark",
    "Requests",
    "Rule",
    "RuleEntry",
    "RuleStatus",
    "Score",
    "Scorecard",
    "Selection",
    "Shape",
    "SheetFile",
    "SideRange",
    "StatedWar",
    "Step",
    "Strength",
    "Study",
    "Term",
    "Terrain",
    "TradeOff",
    "Unbuilt",
    "UnitType",
    "Variant",
]
