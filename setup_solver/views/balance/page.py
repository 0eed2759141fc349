"""The balance report as one HTML page that needs no other file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from setup_solver.analysis.comparison import Change
from setup_solver.analysis.study import Study
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.rules.wording import joined
from setup_solver.views.balance.tables import change_tables, headline, tables_of
from setup_solver.views.balance.text import comparison_words, title_of
from setup_solver.views.map import draw_map
from setup_solver.views.report_text import plural


def _render(study: Study, **content: Any) -> str:
    loader = PackageLoader("setup_solver.views.balance", "")
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    head = {"title": title_of(study.scenario), "headline": headline(study), "report": study.report}
    blank: dict[str, Any] = {"kind": "report", "summary": "", "charts": {}, "heat": None, "remarks": ()}
    return environment.get_template("page.html").render(head | blank | content)


def heat_map(scenario: Scenario, samples: Sequence[Setup]) -> str:
    """The mean number of ground and air factors in each place."""
    factors: Counter[str] = Counter()
    for each in (placement for setup in samples for placement in setup.placements):
        factors[each.place] += each.unit.factor * each.counters * (each.unit.branch in ("ground", "air"))
    heat = {place: total / len(samples) for place, total in factors.items()}
    return draw_map(
        scenario, heat=heat, title=f"Ground and air factors: mean of {plural(len(samples), 'sample')}"
    )


def balance_page(study: Study, samples: Sequence[Setup], seed: int) -> str:
    charts, heat = {}, None
    if study.feasible:
        from setup_solver.views.balance.charts import forces_chart, fronts_chart

        charts = {"fronts": fronts_chart(study), "brps": forces_chart(study)}
    if samples:
        unknown = [name for name, forces in study.scenario.forces.items() if not forces.complete]
        svg = heat_map(study.scenario, samples)
        heat = {
            "svg": svg,
            "count": plural(len(samples), "legal setup"),
            "seed": seed,
            "unknown": joined(unknown),
        }
    return _render(
        study,
        summary=study.scenario.description,
        tables=list(tables_of(study)),
        charts=charts,
        heat=heat,
        remarks=(*study.report.notes, *study.report.not_checked),
    )


def changes_page(study: Study, other: Scenario, changes: Sequence[Change]) -> str:
    return _render(
        study, kind="changes", summary=comparison_words(other, changes), tables=list(change_tables(changes))
    )
