"""Adds the scorecard's figures to a study."""

from __future__ import annotations

from dataclasses import replace

from setup_solver.analysis.scorecard.economy import economy_scores
from setup_solver.analysis.scorecard.first_turn import FirstTurn
from setup_solver.analysis.scorecard.forces import force_scores
from setup_solver.analysis.scorecard.surprise import surprise_scores
from setup_solver.analysis.study import Depth, Study


def scored(study: Study, depth: Depth) -> Study:
    scenario = study.scenario
    placed = surprise_scores(scenario) if study.feasible else ()
    study = replace(study, scores=(*placed, *force_scores(study), *economy_scores(scenario)))
    if not (depth.odds and study.feasible and scenario.at_setup):
        return study
    first = FirstTurn(study, depth)
    return replace(
        study, scores=(*first.scores, *study.scores), trade_offs=(*first.trade_offs, *study.trade_offs)
    )
