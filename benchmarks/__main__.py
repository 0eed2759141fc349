"""Prints the results as Markdown. Only a wrong answer fails the run."""

from __future__ import annotations

import click

from benchmarks import against_peer, commands, first_turn, machine, scaling, sweep, turn_end, workbench

SECTIONS = {
    "peer": against_peer.report,
    "scaling": scaling.report,
    "turn-end": turn_end.report,
    "commands": commands.report,
    "first-turn": first_turn.report,
    "sweep": sweep.report,
    "workbench": workbench.report,
}


@click.command()
@click.option(
    "--only", multiple=True, type=click.Choice(list(SECTIONS)), help="A section to run (repeatable)."
)
def main(only: tuple[str, ...]) -> None:
    """Measure setup-solver in time and memory. It takes some minutes, and wants an idle machine."""
    click.echo(f"{machine.description()}\n")
    for name in only or SECTIONS:
        click.echo(SECTIONS[name]())


if __name__ == "__main__":
    main()
