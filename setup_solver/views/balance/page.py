"""A designer's report as one HTML page that needs no other file."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from setup_solver.analysis.study import Study
from setup_solver.game.setup import Setup
from setup_solver.rules.wording import joined
from setup_solver.views.balance.heat import heat_maps
from setup_solver.views.balance.layout import Layout
from setup_solver.views.balance.tables import headline
from setup_solver.views.report_text import plural


def page_of(layout: Layout, **pictures: Any) -> str:
    loader = PackageLoader("setup_solver.views.balance", "")
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    content: dict[str, Any] = {
        "layout": layout,
        "headline": layout.study and headline(layout.study),
        "charts": {},
        "heat": None,
    }
    return environment.get_template("page.html").render(content | pictures)


def balance_page(layout: Layout, study: Study, samples: Sequence[Setup], seed: int) -> str:
    """With the charts and the heat maps."""
    if not study.feasible:
        return page_of(layout)
    from setup_solver.views.balance.charts import forces_chart, fronts_chart, trade_off_chart

    charts = {"fronts": fronts_chart(study), "brps": forces_chart(study)}
    charts |= {"trade-offs": trade_off_chart(study)} if study.trade_offs else {}
    heat = {
        "maps": heat_maps(study, samples).values(),
        "count": plural(len(samples), "legal setup"),
        "seed": seed,
        "unknown": joined([name for name, forces in study.scenario.forces.items() if not forces.complete]),
    }
    return page_of(layout, charts=charts, heat=heat if samples else None)
