"""Sealing a side's sheet, and opening an opponent's seal."""

from __future__ import annotations

from dataclasses import replace

from setup_solver.api.sealing import SealResult, seal, unseal
from setup_solver.api.sheets import Sheet
from setup_solver.api.workbench.game import Game
from setup_solver.api.workbench.sheets.head import raw_sheet
from setup_solver.files.sheets.sealing import seal_of
from setup_solver.game.errors import InputError


def _sheet(game: Game, side: str) -> Sheet:
    raw, sheet = raw_sheet(game.sheets[side], side), Sheet.of(game.setup_of(side), game.scenario)
    return replace(sheet, seal=raw.seal, salt=raw.salt, original=raw.text)


def sealed(game: Game, side: str) -> tuple[Game, SealResult]:
    """The private sheet takes the place of the open one, so that its salt is kept with the game."""
    sheet = _sheet(game, side)
    if not sheet.task_forces:
        raise InputError(
            f"The {side} sheet has no task force to hide. Click a fleet on the map and press Task force, "
            "or send the sheet as it is, with Save."
        )
    result = seal(sheet)
    return game.with_sheet(side, result.private.to_text(like=sheet)), result


def has_outgrown_its_seal(game: Game, side: str) -> bool:
    raw = raw_sheet(game.sheets[side], side)
    return bool(raw.salt) and seal_of(game.setup_of(side), raw.salt) != raw.seal


def word_on_seal(game: Game, side: str, text: str) -> str:
    """What the text proves, if it is to replace a sealed sheet. A private sheet that breaks it is refused."""
    try:
        old = raw_sheet(game.sheets.get(side, ""), side)
    except InputError:
        return ""
    if not old.seal or old.salt:
        return ""
    if not raw_sheet(text, side).salt:
        return "The earlier sheet was sealed, and this one does not open its seal."
    report = unseal(_sheet(game.with_sheet(side, text), side), _sheet(game, side)).report
    if breaches := [each.message for each in report.violations if each.rule == "seal"]:
        raise InputError(
            *breaches, f"Nothing has changed. To see the file anyway, clear the {side} sheet first."
        )
    return " ".join(each.message for each in report.notes if each.rule == "seal")
