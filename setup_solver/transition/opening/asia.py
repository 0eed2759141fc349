"""China, Manchuria and Siberia as the war begins (AWAW 78, 79, 81), from the scenario's facts."""

from __future__ import annotations

from collections.abc import Iterator

from setup_solver.game.data import load_table
from setup_solver.game.rule import Facts
from setup_solver.transition.opening.figures import Figure, counted, listed, summed

_PREQUEL = "the rules of Storm Over Asia give it"


def _heading(key: str, label: str, *rules: str) -> Figure:
    return Figure(key, label, tuple(f"AWAW {rule}" for rule in rules))


def asia_figures(facts: Facts) -> Iterator[Figure]:
    yield from _nationalists(facts)
    yield from _communists(facts)
    yield from _manchuria(facts)
    yield from _siberia(facts)


def _nationalists(facts: Facts) -> Iterator[Figure]:
    table, key = load_table("opening")["china"], "china.nationalist"
    yield _heading(f"{key}.brp_base", "Nationalist Chinese BRP base", "78.41").worked(
        table["brp_base"], "it has no growth rate"
    )
    yield _heading(f"{key}.brp_level", "Nationalist Chinese BRP level at a year's start", "78.41").worked(
        table["brp_level"],
        f"the base, less {table['objective_brps']} for each objective that it does not control, if none has "
        "changed hands; a scenario card may start it lower",
    )
    resistance = facts["chinese_resistance"]
    yield _heading("china.resistance", "Chinese resistance level", "78.31").worked(
        resistance, "set by the scenario; the rule starts it at 0" if resistance else ""
    )
    levels = table["flying_tigers_usjt"]
    usjt = facts["usjt"]
    if usjt is None and not facts["storm_over_asia"]:
        usjt = load_table("opening")["united_states"]["usjt"]
    figure = _heading(f"{key}.flying_tigers", "Flying Tigers in the force pool", "78.61")
    working = f"one at each U.S.-Japanese tension of {listed(list(map(str, levels)))}"
    if usjt is None:
        yield figure._replace(working=working, unstated="after Storm Over Asia it needs the fact usjt")
    else:
        yield figure.worked(sum(usjt >= level for level in levels), f"{working}; it is {usjt}")


def _communists(facts: Facts) -> Iterator[Figure]:
    table, key = load_table("opening")["china"], "china.communist"
    infantry = _heading(f"{key}.infantry_builds", "Communist Chinese infantry factors built a turn", "79.41")
    if facts["storm_over_asia"]:
        reason = "one for each region held at the end of Storm Over Asia, and one for the Sinkiang Road"
        yield infantry._replace(working=reason, unstated=reason)
    else:
        yield infantry.worked(
            table["communist_infantry"], "free while it or Russia holds Yen-an (AWAW 79.52)"
        )
    yield _heading(f"{key}.partisan_builds", "Communist Chinese partisans built a turn", "79.42").worked(
        table["communist_partisans"], "one more with the Sinkiang Road" if facts["storm_over_asia"] else ""
    )
    front = _heading("china.united_front", "The United Front exists", "79.81")
    yield front._replace(unstated=_PREQUEL) if facts["storm_over_asia"] else front.worked(True)


def _manchuria(facts: Facts) -> Iterator[Figure]:
    table, combat = load_table("opening")["manchuria"], int(facts["russo_japanese_combat"] or 0)
    yield _heading("japan.manchuria_brps", "BRPs from Manchuria", "81.11", "81.21").worked(
        sum(table["capitals"].values()), summed((brps, city) for city, brps in table["capitals"].items())
    )
    figure = _heading("japan.manchurian_garrison_brps", "The Manchurian garrison, in BRPs", "81.31")
    missing = max(0, table["armor_factors"] - int(facts["japanese_armor_factors"] or 0))
    working = f"{table['armor_factors']} armor factors, {table['others']}"
    if missing:
        working += f"; other units stand in for {counted(missing, 'armor factor')} until they are built"
    yield figure.worked(table["garrison_brps"], working)
    label = "Russia may declare war on Japan if that garrison falls below"
    yield _heading("japan.manchurian_threshold_brps", label, "81.31C", "81.51B").worked(
        table["least_brps"] - combat, _with_combat(table["least_brps"], -combat)
    )
    neutral = _heading(
        "japan.may_attack_neutral_russia", "Japan may declare war on a neutral Russia", "81.51A"
    )
    yield neutral.worked(combat > 0, "only with the advantage in Russo-Japanese combat")
    cost = _heading(
        "japan.war_on_russia_brps", "BRPs for a Japanese declaration on Russia", "81.51A", "81.53"
    )
    saved = 0 if facts["russia_germany_war"] else max(0, combat)
    yield cost.worked(table["declaration_brps"] - saved, _with_combat(table["declaration_brps"], -saved))


def _siberia(facts: Facts) -> Iterator[Figure]:
    table, combat = load_table("opening")["siberia"], int(facts["russo_japanese_combat"] or 0)
    yield _heading("russia.siberian_garrison_brps", "The Siberian garrison, in BRPs", "81.41").worked(
        table["garrison_brps"], table["units"]
    )
    label = "Its least value once it may be reduced"
    yield _heading("russia.siberian_minimum_brps", label, "81.41B", "81.43").worked(
        table["least_brps"] + combat, _with_combat(table["least_brps"], combat)
    )


def _with_combat(basic: int, change: int) -> str:
    return summed([(basic, "basic"), (change, "Russo-Japanese combat")]) if change else ""
