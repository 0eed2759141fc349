"""`threats`."""

from __future__ import annotations

from typing import Any

import click

from setup_solver import api
from setup_solver.cli.checking import sheets_argument
from setup_solver.cli.options import json_option, scenario_option, settings_option
from setup_solver.cli.output import finish

attacker_option = click.option(
    "--attacker",
    "attackers",
    multiple=True,
    metavar="NAME",
    help="Who attacks; by default as in the opening.",
)
defender_option = click.option(
    "--defender",
    "defenders",
    multiple=True,
    metavar="NAME",
    help="Who is attacked, and any country that is marched through.",
)


@click.command()
@sheets_argument
@scenario_option
@settings_option
@attacker_option
@defender_option
@click.option("--hex", "hexes", multiple=True, metavar="HEX", help="Explain the attack on this hex or city.")
@json_option
def threats(sheets: tuple[str, ...], scenario: str | None, settings: tuple[str, ...], **names: Any) -> None:
    """Show the best first-turn odds on each hex, by a model.

    Several sheets are read as one position, which need not be legal or complete. --attacker, --defender
    and --hex can each be repeated.
    """
    finish(api.threats(api.read_setup(sheets, scenario, settings), **names))
