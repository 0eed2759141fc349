"""Hiding the ships of task forces from an opponent, and proving later what they were."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from setup_solver.api.checking import CheckResult, check
from setup_solver.api.result import Judged, finding_rows
from setup_solver.api.sheets import ScenarioSource, Sheet, scenario_for
from setup_solver.files.sheets.sealing import differences, new_salt, seal_of, with_ships_hidden
from setup_solver.game.errors import InputError, Problem
from setup_solver.game.setup import Setup
from setup_solver.rules.findings import Finding, Report
from setup_solver.rules.wording import joined
from setup_solver.views.report_text import for_reply

_SENT_NOTE = "The ships of the task forces are hidden. The seal binds their owner to them."
_PROOF = (
    "The seal holds: these are the task forces that were sealed, and all else is as on the sealed sheet. "
    "That does not prove who wrote the sealed sheet, or when, so use the copy that you were sent."
)


@dataclass(frozen=True, repr=False)
class SealResult(Judged):
    """`sealed` is the sheet to send. `private` has the ships and the salt, and `report` is its check."""

    report: Report
    sealed: Sheet
    private: Sheet

    def caption(self) -> str:
        forces = self.sealed.task_forces
        return f"SEALED  {joined(f'{force.name} of {force.nation}' for force in forces)}"

    def rows(self) -> list[dict[str, Any]]:
        return finding_rows(self.report)

    def to_json(self, folder: Path | None = None) -> dict[str, Any]:
        """The findings may name hidden ships. Only `sealed` is for the opponent."""
        return {**self.report.to_json(), "seal": self.sealed.seal, "sealed": self.sealed.to_text(folder)}

    def to_text(self) -> str:
        return "\n".join([for_reply(self.caption()), f"With its ships, the setup is {self.report.headline}."])


def seal(setup: Setup, scenario: ScenarioSource | None = None, *, salt: str | None = None) -> SealResult:
    """Hide the ships of every task force, and commit to them.

    The salt is a new one, unless one is given or the sheet is already the private one of this very seal.
    """
    sheet = Sheet.of(setup, scenario_for(setup, scenario))
    if not setup.task_forces:
        message = 'There is no task force to hide. Write one as in "Kiel: TF1 (Scharnhorst, CA4)".'
        raise InputError(Problem(message, setup.source))
    if hidden := [force for force in setup.task_forces if force.hidden]:
        message = f'{hidden[0].name} has no ships to seal. List them, as in "{hidden[0].name}: CA4, DD2".'
        raise InputError(Problem(message, *setup.origin(hidden[0].line or 0)))
    own = setup if isinstance(setup, Sheet) else sheet
    salt = salt or (own.salt if own.seal == seal_of(setup, own.salt) else new_salt())
    digest = seal_of(setup, salt)
    sealed = replace(Sheet.of(with_ships_hidden(setup), sheet.scenario, [_SENT_NOTE]), seal=digest)
    private = replace(sheet, seal=digest, salt=salt)
    return SealResult(check(sheet).report, sealed, private)


def unseal(private: Sheet, sealed: Sheet, *, time_limit: float | None = None) -> CheckResult:
    """Check a private sheet in full, and that it is the setup of the sealed one. If not, it is illegal."""
    if private.seal and sealed.salt and not private.salt:
        private, sealed = sealed, private
    if not sealed.seal or sealed.salt:
        raise InputError(Problem("This is not the sheet that `seal` wrote for the opponent.", sealed.source))
    if not private.salt:
        message = "This sheet has no `salt:` line. Ask for the private sheet that `seal` wrote."
        raise InputError(Problem(message, private.source))
    result = check(private, time_limit=time_limit)
    broken = tuple(Finding("seal", "forces", (), message) for message in _breaches(private, sealed))
    proof = Report(violations=broken) if broken else Report(notes=(Finding("seal", "forces", (), _PROOF),))
    return replace(result, report=proof + result.report)


def _breaches(private: Sheet, sealed: Sheet) -> list[str]:
    found = []
    if seal_of(private, private.salt) != sealed.seal:
        found.append("The seal does not hold: the task forces, or the salt, are not those that were sealed.")
    if changed := differences(with_ships_hidden(private), sealed):
        found.append(f"The private sheet differs from the sealed one for {joined(changed, most=8)}.")
    games = [(each.scenario.name, set(each.scenario.settings)) for each in (private, sealed)]
    if games[0] != games[1]:
        found.append("The private sheet names another scenario, or other settings, than the sealed one.")
    return found
