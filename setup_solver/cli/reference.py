"""`rules`, `scenarios` and `template`."""

from __future__ import annotations

import json
import re
from pathlib import Path

import click

from setup_solver import api
from setup_solver.cli.options import json_option, settings_option
from setup_solver.cli.output import as_json, emit, finish, say, wants_json
from setup_solver.files.atomic import write_atomically
from setup_solver.files.scenarios.layers import CLASSIC
from setup_solver.files.sheets.writing import FORMATS, format_for
from setup_solver.game.data import data_path
from setup_solver.game.errors import Problem
from setup_solver.rules.findings import FORMAT
from setup_solver.rules.language import rulebook
from setup_solver.views.report_text import wrapped
from setup_solver.views.rules_text import reference_page

_SAMPLES = ("legal-sample", "illegal-sample")
_KINDS = ("sheet", "scenario", "end-state", "schema", *_SAMPLES)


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
        each.id == scenario for each in rulebook()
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


def _content(kind: str) -> bytes:
    from setup_solver.files.scenarios import scenario_json_schema, scenario_template
    from setup_solver.files.scenarios.end_state.keys import end_state_template

    if kind in _SAMPLES:
        return data_path("scenarios", "samples", f"{kind.removesuffix('-sample')}.txt").read_bytes()
    if kind == "schema":
        return f"{json.dumps(scenario_json_schema(), indent=2)}\n".encode()
    return (scenario_template() if kind == "scenario" else end_state_template()).encode()


@click.command()
@click.argument("kind", type=click.Choice(_KINDS), required=False, metavar="[KIND]")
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
    a Gathering Storm end state, the default for a .toml file), schema, legal-sample or illegal-sample.
    """
    from setup_solver.files.sheets.templates import sheet_template

    kind = kind or ("end-state" if output and output.suffix.lower() == ".toml" else "sheet")
    format = format or (format_for(output) if output else "text")
    if output is None and format == "xlsx":
        raise api.InputError("Give -o with a file to write XLSX to.")
    if output and output.is_file() and output.stat().st_size:
        raise api.InputError(
            Problem("This file exists, and a blank one would lose what it holds.", str(output))
        )
    if kind == "sheet":
        content = sheet_template(
            api.load_scenario(scenario, settings), format, nations, output.parent if output else None
        )
    else:
        content = _content(kind)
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
