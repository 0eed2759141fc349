"""Rules as text for a terminal, and as the reference page of the docs."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from setup_solver.game.data import data_text
from setup_solver.rules.language import rulebook
from setup_solver.rules.listing import RuleEntry, written_entry
from setup_solver.rules.wording import sentence
from setup_solver.views.report_text import plural, wrapped


def _heading(entry: RuleEntry) -> str:
    return f"{', '.join(entry.rule.cites) or 'House rule'}  {sentence(entry.rule.text)}"


def rules_text(scenario_name: str, entries: Sequence[RuleEntry], explained: bool) -> str:
    blocks = (
        []
        if explained
        else [f"{plural(len(entries), 'rule')} in {scenario_name}. Add --explain ID for more on one."]
    )
    for heading, group in groupby(entries, _heading):
        lines = [wrapped(heading)]
        for entry in group:
            marks = [entry.status] * (entry.status != "in force") + [entry.breach.replace("_", " ")] * (
                entry.breach != "violation"
            )
            name = entry.rule.id + "".join(f" [{mark}]" for mark in marks)
            lines.append(wrapped(f"{name}  {entry.demand}", "    ", "        "))
            lines += [wrapped(each, "        ", "        ") for each in entry.details() if explained]
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def reference_page() -> str:
    """`docs/rule-reference.md`."""
    lines = [
        "# Rule reference",
        "",
        "Generated from `constraints/` by `setup-solver rules --reference > docs/rule-reference.md`.",
        "`setup-solver rules SCENARIO` prints the rules in force, with a scenario's numbers.",
    ]
    for origin, rules in groupby(rulebook(), lambda rule: rule.origin):
        about = data_text("constraints", origin).partition("\n")[0].lstrip("# ")
        lines += ["", f"## {origin}", "", about, "", "| id | cites | rule | limit |", "|---|---|---|---|"]
        for entry in (written_entry(rule, "") for rule in rules):
            rule, limit = entry.rule, " ".join([entry.demand, *entry.details()])
            lines.append(f"| `{rule.id}` | {', '.join(rule.cites)} | {sentence(rule.text)} | {limit} |")
    return "\n".join(lines)
