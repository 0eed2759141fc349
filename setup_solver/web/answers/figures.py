"""What follows from a scenario, as tables beside its forms: the pool, the opening, the limits."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from setup_solver import api
from setup_solver.api import Figure, Finding, Problem, Report, Scenario
from setup_solver.api.workbench.forms.box import BOX
from setup_solver.api.workbench.forms.cards import forces_table, limits_on
from setup_solver.web.answers.findings import label_of

Json = dict[str, Any]
_STATES = {"at_start": "At Start", "allowable": "Allowable", "delayed": "Delayed", "unlisted": "Not listed"}
_COLUMNS = {"brp_base": "BRP base", "brp_level": "BRP level", "rps": "RPs", "dps": "DPs"}


def field_faults(problems: Iterable[Problem], scenario_file: str = "") -> list[Json]:
    """A fault in the box file or the scenario file has the path to its field, and words to stand there."""
    return [
        {
            "in_box": each.source == BOX,
            "path": each.path if each.source in (BOX, scenario_file) else [],
            "reason": str(replace(each, message=each.reason or each.message, source="", line=None)),
            "message": str(replace(each, line=None)),
        }
        for each in problems
    ]


def table(title: str, rows: Iterable[Sequence[object]], heads: Sequence[str] = (), style: str = "") -> Json:
    return {"title": title, "heads": heads, "rows": list(rows), "style": style}


def figures_of(scenario: Scenario, topic: str, nation: str | None) -> list[Json]:
    """`topic` is "card", "minors", "war", "power", or empty for a page from which no figures follow."""
    if topic == "card" and nation:
        tables = [*_pool(scenario, nation), table("Limits", limits_on(scenario, nation))]
    elif not topic or scenario.end_state is None:
        tables = []
    else:
        tables = [*(_pool(scenario, nation) if nation else ()), *_opening(scenario, topic, nation)]
    return sorted((each for each in tables if each["rows"]), key=lambda each: each["style"] != "faulty")


def _findings(report: Report, nation: str | None) -> Json:
    found: Iterable[Finding] = (*report.violations, *report.undecided)
    rows = [(label_of(each), each.message) for each in found if nation in (None, each.nation)]
    return table("Against the rules, or in doubt", rows, style="faulty")


def _pool(scenario: Scenario, nation: str) -> Iterator[Json]:
    rows = []
    for key, units in forces_table(scenario, nation).items():
        if isinstance(units, dict):
            rows += [(f"Turn {turn}", each) for turn, each in units.items()]
        else:
            rows.append((_STATES[key], units if isinstance(units, str) else ", ".join(units)))
    result = api.pool(scenario)
    if pool := result.pools.get(nation):
        if rows and pool.counted_brps is not None:
            rows.append(("Total", f"{pool.counted_brps} BRPs"))
        if pool.required_brps is not None:
            rows.append(("Required", f"{pool.required_brps} BRPs: {pool.requirement} ({pool.total_cite})"))
        yield _findings(result.report, nation)
    yield table("Force pool", rows or [("At Start", "not known yet")])


def _value(figure: Figure) -> str:
    """A figure that is still open names its fields as the forms do."""
    fields = (each.replace(".", " ").replace("_", " ").replace("brps", "BRPs") for each in figure.needs)
    return (
        f"needs: {'; '.join(each[0].upper() + each[1:] for each in fields)}" if figure.needs else figure.text
    )


def _by_minor(figures: Iterable[Figure]) -> Iterable[tuple[str | None, str]]:
    lines: dict[str | None, list[str]] = {}
    for each in figures:
        if each.key.startswith("minors."):
            lines.setdefault(each.subject, []).append(f"{each.label}: {_value(each)}")
    return ((name, "\n".join(own)) for name, own in lines.items())


def _opening(scenario: Scenario, topic: str, nation: str | None) -> Iterator[Json]:
    result = api.opening(scenario)
    yield _findings(result.report, nation)
    if topic == "minors":
        yield table("Minor countries", _by_minor(result.figures))
        return
    if nation is None:
        powers = result.to_json()["powers"].items()
        rows = ([name, *("?" if own[key] is None else own[key] for key in _COLUMNS)] for name, own in powers)
        yield table("At a glance", rows, ["", *_COLUMNS.values()])
    yield table("Opening", ((each.label, _value(each)) for each in result.figures if each.subject == nation))
