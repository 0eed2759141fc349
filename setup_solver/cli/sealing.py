"""`seal` and `unseal`."""

from __future__ import annotations

from os.path import realpath
from pathlib import Path

import click

from setup_solver import api
from setup_solver.api.shells import LEGAL
from setup_solver.cli.checking import sheets_argument
from setup_solver.cli.options import json_option, scenario_option, settings_option, time_limit_option
from setup_solver.cli.output import finish
from setup_solver.views.report_text import for_reply

_LIMITS = (
    "The seal binds you to these ships and does not show them. It does not show that they are legal: your "
    "opponent learns that from `unseal`, once you send the private sheet. Without that sheet, the seal "
    "proves nothing."
)


@click.command()
@sheets_argument
@scenario_option
@settings_option
@click.option("-o", "--output", type=click.Path(path_type=Path), help="The sheet to send: NAME-sealed.txt.")
@click.option("--private", type=click.Path(path_type=Path), help="The sheet to keep: NAME-private.txt.")
@json_option
def seal(
    sheets: tuple[str, ...],
    scenario: str | None,
    settings: tuple[str, ...],
    output: Path | None,
    private: Path | None,
) -> None:
    """Write a sheet to send, with its task forces hidden.

    A private sheet is written too. It proves later, through `unseal`, what the ships were.
    """
    sheet = api.read_setup(sheets, scenario, settings)
    first = Path("setup" if sheets[0] == "-" else sheets[0])
    name = first.stem.removesuffix("-private")
    output = output or first.with_name(f"{name}-sealed.txt")
    private = private or first.with_name(f"{name}-private.txt")
    if realpath(output) in {realpath(private), *map(realpath, sheets)}:
        raise api.InputError(
            api.Problem("The sealed sheet lacks the ships: give it a new name.", str(output))
        )
    if private.exists():
        result = api.seal(sheet, salt=_salt_in(private, sheet))
    else:
        result = api.seal(sheet)
        result.private.save(private, "text", like=sheet)
    result.sealed.save(output, "text")
    advice = [f"Send {output}. Keep {private} secret until the ships are revealed.", _LIMITS]
    if result.verdict != LEGAL:
        advice[0] = f"Before you send {output}, see what `check` says of {private}."
    finish(result, *(for_reply(each, rest="") for each in advice))


def _salt_in(private: Path, sheet: api.Sheet) -> str:
    """A private sheet is never written over, since it alone opens a seal that may have been sent."""
    kept = api.read_setup(private)
    if kept.salt:
        report = api.unseal(kept, api.seal(sheet, salt=kept.salt).sealed).report
        if not any(each.rule == "seal" for each in report.violations):
            return kept.salt
    message = (
        "This file exists, and may be the only proof of a sheet that you have sent. "
        "Delete it, or name another with --private."
    )
    raise api.InputError(api.Problem(message, str(private)))


@click.command()
@click.argument("sealed")
@click.argument("private")
@scenario_option
@settings_option
@time_limit_option
@json_option
def unseal(
    sealed: str, private: str, scenario: str | None, settings: tuple[str, ...], time_limit: float | None
) -> None:
    """Match a private sheet with a sealed one, and judge it in full.

    SEALED is the sheet that you were sent at first, and PRIVATE the one that shows the ships.
    """
    opened, sent = (api.read_setup(each, scenario, settings) for each in (private, sealed))
    finish(api.unseal(opened, sent, time_limit=time_limit))
