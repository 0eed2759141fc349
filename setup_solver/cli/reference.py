"""`rules`, `scenarios` and `template`."""

from __future__ import annotations

import re
from pathlib import Path

import click

from setup_solver import api
from setup_solver.api.shells import CLASSIC, FORMAT, FORMATS, format_for, write_atomically
from setup_solver.api.templates import KINDS
from setup_solver.cli.options import json_option, settings_option
from setup_solver.cli.output import as_json, emit, finish, say, wants_json
from setup_solver.views.report_text import wrapped
from setup_solver.views.rules_text import reference_page


@click.command()
@click.argument("scenario", default=CLASSIC)
@click.argument("rule", required=False)
@settings_option
@click.option("--explain", metavar="RULE", help="Explain a rule by id or citation, such as 'AWAW 71.13'.")
@click.option("--all", "everything", is_flag=True, help="Also list the rules that are not in force.")
@click.option("--reference", is_flag=True, help="Print the whole rulebook as a Markdown page instead.")
@json_option
def rules(
    scenario: str,
    rule: str | None,
    settings: tuple[str, ...],
    explain: str | None,
    everything: bool,
    reference: bool,
) -> None:
    """List the rules in force with their numbers, or explain one."""
    if reference:
        say(reference_page())
        return
    is_rule = re.fullmatch(r"(?i)(AWAW |GS )?\d+\.\d+[A-G]?", scenario) or any(
        each.id == scenario for each in api.load_scenario().rules
    )
    if is_rule and rule is None and not Path(scenario).exists():
        scenario, rule = CLASSIC, scenario
    finish(
        api.rules_in_force(
            api.load_scenario(scenario, settings), explain=explain or rule, everything=everything
        )
    )


@click.command()
@json_option
def scenarios() -> None:
    """List the shipped scenarios."""
    shipped = api.scenarios()
    if wants_json():
        say(as_json({"format": FORMAT, "scenarios": shipped}))
        return
    width = max(len(each["name"]) for each in shipped) + 2
    for each in shipped:
        about = each["description"] + (" (illustrative)" if each["illustrative"] else "")
        say(wrapped(about, each["name"].ljust(width), " " * width))


@click.command()
@click.argument("kind", type=click.Choice(KINDS), required=False, metavar="[KIND]")
@click.option("--scenario", default=CLASSIC, metavar="SCENARIO", help="For a sheet: whose forces to list.")
@settings_option
@click.option("--nation", "nations", multiple=True, metavar="NAME", help="For a sheet: only this nation.")
@click.option(
    "--format", type=click.Choice(FORMATS), help="For a sheet: by default what the suffix of -o asks for."
)
@click.option("-o", "--output", type=click.Path(path_type=Path), help="A new file to write.")
@json_option
def template(
    kind: str | None,
    scenario: str,
    settings: tuple[str, ...],
    nations: tuple[str, ...],
    format: str | None,
    output: Path | None,
) -> None:
    """Write a blank file to fill in.

    KIND is sheet (the default; as .xlsx it has drop-down lists), scenario, end-state (a scenario with
    a Gathering Storm end state, the default for a .toml file), box (figures printed in the game's box),
    schema, legal-sample or illegal-sample.
    """
    kind = kind or ("end-state" if output and output.suffix.lower() == ".toml" else "sheet")
    format = format or (format_for(output) if output else "text")
    if output is None and format == "xlsx":
        raise api.InputError("Give -o with a file to write XLSX to.")
    if output and output.is_file() and output.stat().st_size:
        raise api.InputError(
            api.Problem("This file exists, and a blank one would lose what it holds.", str(output))
        )
    game = api.load_scenario(scenario, settings) if kind == "sheet" else CLASSIC
    content = api.template(
        kind, game, nations=nations, format=format, folder=output.parent if output else None
    )
    if output:
        write_atomically(output, content)
        say(
            as_json({"format": FORMAT, "kind": kind, "output": str(output)})
            if wants_json()
            else f"Wrote {output}."
        )
    elif wants_json():
        say(as_json({"format": FORMAT, "kind": kind, "content": content.decode()}))
    else:
        emit(content)
