"""What Gathering Storm research is worth in the war (GS 6), from `constraints/tables/research.toml`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from setup_solver.game.data import load_table
from setup_solver.game.end_state import AXIS_POWERS, EndState
from setup_solver.game.power_state import STEPS_PER_RESULT
from setup_solver.transition.opening.figures import Figure, counted, heading, listed, summed


def research_figures(state: EndState) -> Iterator[Figure]:
    table = load_table("research")
    for holder, powers in table["holders"].items():
        projects = defaultdict(list)
        for row in table["effect"]:
            if holder in row["holders"]:
                projects[row["project"]].append(row)
        for project, rows in projects.items():
            steps = state.steps(project, *powers)
            if figure := _project(holder, project, steps, rows):
                yield figure
        if holder == "Axis":
            yield from _axis_naval_air(state)
        if holder in ("Germany", "Russia"):
            yield _armor_deficit(state, holder)


def _project(holder: str, project: str, steps: int, rows: list[dict[str, Any]]) -> Figure | None:
    """None for a project without research, unless its lack has an effect."""
    table = load_table("research")
    effects = [effect for row in rows if (effect := _rung(row["steps"], steps))]
    if not steps and not effects:
        return None
    rules = [row["rule"] for row in rows if _rung(row["steps"], steps)] or [rows[0]["rule"]]
    label = table["labels"].get(project, project.replace("_", " ").capitalize())
    figure = heading(f"research.{holder}.{project}", label, *dict.fromkeys(rules))
    results = steps // STEPS_PER_RESULT
    working = f"{counted(steps, 'step')}: {counted(results, 'result')}" if steps else "no research"
    for row in rows:
        if "sheet" in row and steps and str(steps) not in row["steps"]:
            reason = f"for {counted(steps, 'step')}, read {row['sheet']} from the research record sheet"
            # Those steps are worth something, though the transition rules do not say how much.
            partial = [row["partial"]] if "partial" in row else []
            if row.get("partial_replaces") and effects:
                effects, partial = [f"at least {effects[0]}", *effects[1:]], []
            return figure.worked(effects + partial, f"{working}; {reason}")._replace(unstated=reason)
    return figure.worked(effects, working)


def _axis_naval_air(state: EndState) -> Iterator[Figure]:
    """The partners' RPs towards naval air training add up (GS 6.41D)."""
    table = load_table("research")
    rps = {
        power: state.steps("naval_air_training", power) % STEPS_PER_RESULT // table["steps_a_level"]
        for power in AXIS_POWERS
    }
    if not any(rps.values()):
        return
    figure = heading("research.Axis.naval_air_training", "Naval air training", "6.41C", "6.41D")
    total, needed = sum(rps.values()), STEPS_PER_RESULT // table["steps_a_level"]
    working = f"{summed((each, power) for power, each in rps.items())}; we take a result to need {needed} RPs"
    if total < needed:
        yield figure.worked([f"{counted(total, 'RP')} towards the next Axis result"], working)
    else:
        ahead = [power for power, each in rps.items() if each == max(rps.values())]
        who = listed(ahead, "or") + (", as the Axis choose" if len(ahead) > 1 else "")
        yield figure.worked([f"a result in the first turn for {who}"], f"{working}, and any more are lost")


def _rung(ladder: Mapping[str, str], steps: int) -> str:
    """The text of the highest rung reached."""
    reached = [int(rung) for rung in ladder if int(rung) <= steps]
    if not reached:
        return ""
    rung, level = max(reached), load_table("research")["steps_a_level"]
    numbers = {"steps": steps, "levels": steps // level}
    numbers |= {"steps_from_here": steps - rung + 1, "levels_from_here": (steps - rung) // level + 1}
    return ladder[str(rung)].format(**numbers)


def _armor_deficit(state: EndState, power: str) -> Figure:
    """The RPs that finish the second armor result, on which 5-6 armor waits."""
    rule = "4.32G" if power == "Germany" else "4.72D"
    figure = heading(f"research.{power}.armor_rps_owed", "RPs to finish armor research", rule, "6.51B")
    table, steps = load_table("research"), state.steps("armor", power)
    short = max(0, 2 * STEPS_PER_RESULT - steps)
    owed = -(-short // table["steps_a_level"])
    if not owed:
        return figure.worked(0, "it has two armor results")
    duty = "if Germany wants 5-6 armor" if power == "Germany" else "which Russia must pay from its allotment"
    working = f"{counted(short, 'step')} short of two results: one military RP a year, {duty}"
    if state.first_turn:
        working += f"; finished in {state.first_turn.year + owed - 1}"
    return figure.worked(owed, working)
