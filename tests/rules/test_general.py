"""Forces, territory, stacking and bases."""

from functools import partial

from tests.rules.cases import Case, each_case, over, several, short, turn_end
from tests.rules.sheets import britain, control, japan, russia

_ITALY = """[forces.Italy]
at_start = "2 x 3-3 infantry, CA4, BB4 Littorio, submarine"
allowable = "2-5 armor"
delayed = { 3 = "1 AAF" }
"""
_ITALIANS = "Italy; Rome: 2 x 3-3 infantry; Taranto: CA4, BB4 Littorio"
_NORWAY_WITH_LATE_AIR = '[forces.Norway]\nat_start = "2 x 1-3 infantry"\ndelayed = "1 AAF"\n'
_BELGIANS = "Belgium; Brussels: 2-3, 1-3, 1 AAF; Antwerp: 1-3; {}: 1-3".format
_POLES = "Poland; Warsaw: 2 AAF; Central Poland: 3 x 2-3, 6 x 1-3; {}: 1-3".format
_OUTSIDE = over("territory", 1, 0)
_MAYBE_OUTSIDE = over("territory", 1, 0, "undecided")

italy = partial(Case, toml=_ITALY)
# War lifts the garrisons, and territory binds only at setup.
at_war = partial(turn_end, britain_japan_war=True, russia_japan_war=True, turn=2)

CASES = {
    "every At Start unit and nothing else": [
        italy(_ITALIANS),
        italy(f"{_ITALIANS}, submarine"),
        italy(f"{_ITALIANS}; Milan: 3-3 infantry", over("forces", 3, 2)),
        italy("Italy; Rome: 3-3 infantry; Taranto: CA4, BB4 Littorio", short("forces", 1, 2)),
        italy("Italy; Rome: 2 x 3-3 infantry; Taranto: CA2, BB4 Littorio", short("forces", 2, 4)),
        italy("Italy; Rome: 2 x 3-3 infantry; Taranto: CA4", short("forces", 0, 1)),
        italy(f"{_ITALIANS}; Milan: 2-5 armor", over("forces", 1, 0)),
        Case("Norway", short("forces", 0, 2)),
    ],
    "incomplete forces are not compared": [
        Case("Italy; Italy: 40 x 3-3 infantry"),
        Case("Italy; Rome: 2-5 armor", toml=f"{_ITALY}complete = false"),
    ],
    "forces at the end of a turn": [
        italy("Italy; Rome: 2-5 armor", moment="turn-end"),
        italy("Italy; Rome: 1 AAF", moment="turn-end", turn=3),
        italy("Italy; Rome: 1 AAF", over("forces", 1, 0, "undecided"), moment="turn-end", turn=2),
        turn_end("Norway; Norway: 3 x 1-3", over("forces", 3, 2)),
        turn_end("Norway; Oslo: 1 AAF", over("forces", 1, 0, "undecided"), toml=_NORWAY_WITH_LATE_AIR),
        turn_end("Norway; Oslo: 2 AAF", over("forces", 2, 1), toml=_NORWAY_WITH_LATE_AIR),
    ],
    "named ships": [
        Case("Germany; Kiel: BC3 Scharnhorst, BC3 Gneisenau"),
        Case("Germany; Kiel: BC3 Scharnhorst; Bremen: BC3 Scharnhorst", over("named-ship-once", 2, 1)),
        Case("Germany; Kiel: BB4 Phantom; Italy; Genoa: BB3 PHANTOM", over("named-ship-once", 2, 1)),
    ],
    "a major power's territory": [
        Case("Germany; Vienna: 1 AAF; Prague: 1 AAF; Konigsberg: 1 AAF"),
        Case("Italy; Tirane: 1 AAF; Tobruk: 1 AAF; Ethiopia box: 1 AAF"),
        Case("Germany; Warsaw: 1 AAF", _OUTSIDE),
        Case("Germany; Rome: 1 AAF", _OUTSIDE),
        Case("Germany; Vienna: 1 AAF", _OUTSIDE, toml=control(Austria="neutral")),
        Case(f"{britain()}; Paris: 1 AAF", _OUTSIDE),
        Case(f"{japan()}; Chungking: 1 AAF", _OUTSIDE),
        turn_end("Germany; Warsaw: 1 AAF"),
    ],
    "Germany in a Polish satellite": [
        Case("Germany; Warsaw: 1 AAF", toml=control(Poland="Axis")),
        Case("Italy; Warsaw: 1 AAF", _OUTSIDE, toml=control(Poland="Axis")),
        Case("Germany; Budapest: 1 AAF", _OUTSIDE, toml=control(Hungary="Axis")),
    ],
    "control of a single hex": [
        Case("Germany; Warsaw: 1 AAF", toml=control(M35="Germany")),
        Case("Germany; Krakow: 1 AAF", _OUTSIDE, toml=control(M35="Germany")),
        Case("Germany; Berlin: 1 AAF", _OUTSIDE, toml=control(Berlin="Russia")),
        Case("Germany; Germany: 1 AAF", _MAYBE_OUTSIDE, toml=control(Berlin="Russia")),
        Case("Germany; East Prussia: 1 AAF", toml=control(Berlin="Russia")),
    ],
    "a minor country's territory": [
        Case(_BELGIANS("M26")),
        Case(_BELGIANS("The Hague"), _OUTSIDE),
        Case(_POLES("Danzig")),
        Case(_POLES("Danzig"), _OUTSIDE, toml=control(Danzig_Corridor="Germany")),
    ],
    "disputed hexes": [
        Case("France; V17: 2-3 infantry", _MAYBE_OUTSIDE),
        Case("Italy; Y19: 2-3 infantry", _MAYBE_OUTSIDE),
        Case("Germany; V17: 3-3 infantry", _OUTSIDE),
        Case(_POLES("K37")),
    ],
    "European powers keep to their board": [
        Case("France; Saigon: 1 AAF", over("european-board", 1, 0)),
        turn_end("France; Saigon: 1 AAF"),
    ],
    "stacking": [
        Case("Germany; Berlin: 4-6 armor, 3-3 infantry, 5 AAF, airbase"),
        Case("Germany; Berlin: 4-6 armor, 3-3 infantry, replacement", over("stacking", 3, 2)),
        Case("Germany; Berlin: 2 x 3-3 infantry; L31: 4-6 armor", over("stacking", 3, 2)),
        Case("Germany; Berlin: 2 x 3-3 infantry, airborne"),
        at_war("Germany; Rome: 3-3 infantry; Italy; Rome: 3-3 infantry"),
        at_war("Germany; Rome: 2 x 3-3 infantry; Italy; Rome: 3-3 infantry", over("stacking", 3, 2)),
    ],
    "London": [
        at_war("Britain; London: 3 x 3-4 infantry"),
        at_war("Britain; London: 4 x 3-4 infantry", over("stacking", 4, 3)),
        at_war("Britain; London: 3-4 infantry; France; London: 2-3 infantry"),
        at_war(
            "Britain; London: 2 x 3-4 infantry; France; London: 2-3 infantry",
            over("london-british-only", 3, 2),
        ),
        at_war("Britain; London: 3 x 3-4 infantry; France; Britain: 2-3 infantry"),
    ],
    "stacking by area": [
        # East Prussia has four hexes, and Corsica one certain and three disputed.
        Case("Germany; East Prussia: 8 x 3-3 infantry"),
        Case("Germany; East Prussia: 9 x 3-3 infantry", over("stacking", 9, 8)),
        Case("Germany; East Prussia: 6 x 3-3 infantry; Konigsberg: 2 x 4-6 armor"),
        Case("Germany; East Prussia: 7 x 3-3 infantry; Konigsberg: 2 x 4-6 armor", over("stacking", 9, 8)),
        Case("France; Corsica: 2 x 2-3 infantry"),
        Case("France; Corsica: 3 x 2-3 infantry", over("stacking", 3, 2, "undecided")),
        Case("France; Corsica: 9 x 2-3 infantry", over("stacking", 9, 8)),
    ],
    "stacking in the Pacific": [
        *(at_war(f"Japan; {place}: 2 x 1-2 infantry") for place in ("Harbin", "Wake", "Manchuria F28")),
        *(
            at_war(f"Japan; {place}: 3 x 1-2 infantry", over("stacking", 3, 2))
            for place in ("Harbin", "Wake", "Manchuria F28")
        ),
        at_war("Japan; Manchuria: 30 x 1-2; Manchuria F28: 2 x 1-2; Manchuria F29: 2 x 1-2"),
        at_war("Britain; New Zealand: 9 x 1-2 infantry"),
    ],
    "air bases": [
        Case("Germany; Berlin: 5 AAF"),
        Case("Germany; Berlin: 6 AAF", over("air-basing", 6, 5)),
        Case("Germany; Berlin: 4 AAF, air transport, strategic bomber", over("air-basing", 6, 5)),
        Case("Germany; Kiel: 6 AAF", over("air-basing", 6, 5)),
        at_war("Britain; Portsmouth: 3 AAF; Southampton: 3 AAF", over("air-basing", 6, 5)),
        at_war("Germany; Rome: 3 AAF; Italy; Rome: 3 AAF", over("air-basing", 6, 5)),
    ],
    "airbase counters": [
        Case("Germany; Berlin: airbase, 10 AAF"),
        Case("Germany; Berlin: airbase, 11 AAF", over("air-basing", 11, 10)),
        Case("Germany; K35: airbase, 5 AAF"),
    ],
    "an airbase or a carrier listed by area may be in the hex": [
        Case("Germany; Germany: airbase; Berlin: 10 AAF", over("air-basing", 10, 5, "undecided")),
        Case("Germany; Germany: airbase; Berlin: 11 AAF", over("air-basing", 11, 10)),
        Case("Germany; East Prussia: airbase; Berlin: 6 AAF", over("air-basing", 6, 5)),
        at_war("Japan; Manchuria: airbase; Harbin: 6 AAF", over("air-basing", 6, 5, "undecided")),
        at_war("Britain; Egypt: CVL Furious; Suez: 5 AAF, 2 NAS", over("air-basing", 6, 5, "undecided")),
    ],
    "the map may lack a city": [
        Case("Germany; K35: 1 AAF", over("air-basing", 1, 0, "undecided")),
        Case("Germany; K35: airbase, 6 AAF", over("air-basing", 6, 5, "undecided")),
        Case("Germany; East Prussia: 5 AAF"),
        Case("Germany; East Prussia: 6 AAF", over("air-basing", 6, 5, "undecided")),
        Case("Germany; East Prussia: 3 AAF; Konigsberg: 3 AAF", over("air-basing", 6, 5, "undecided")),
    ],
    "three NAS are a factor": [
        Case("Germany; Kiel: 15 NAS"),
        Case("Germany; Kiel: 16 NAS", over("air-basing", 6, 5)),
        Case("Germany; Kiel: 4 AAF, 3 NAS"),
        Case("Germany; Kiel: 4 AAF, 4 NAS", over("air-basing", 6, 5)),
    ],
    "a carrier holds one NAS a factor, and nothing else": [
        at_war("Britain; Portsmouth: 5 AAF, CVL Furious, 2 NAS"),
        at_war("Britain; Portsmouth: 5 AAF, CVL Furious, 3 NAS", over("air-basing", 6, 5)),
        at_war("Britain; Brest: CVL Furious, 5 AAF; United States; Brest: 2 NAS", over("air-basing", 6, 5)),
        at_war("Britain; Malta: 6 AAF, CVL Furious, CVL Glorious", over("air-basing", 6, 5)),
    ],
    "air in the Pacific": [
        at_war("Japan; Harbin: 5 AAF; Wake: 3 AAF; Manchuria: 40 AAF; Manchuria F28: 5 AAF"),
        at_war("Japan; Harbin: 6 AAF", over("air-basing", 6, 5)),
    ],
    "a one-hex island bases one NAS more, and in the Pacific three factors": [
        at_war("Britain; Malta: 5 AAF, 1 NAS"),
        at_war("Britain; Malta: 5 AAF, 2 NAS", over("air-basing", 6, 5)),
        at_war("Japan; Wake: 3 AAF, 1 NAS; Guam: airbase, 6 AAF; Singapore: 5 AAF"),
        at_war("Japan; Wake: 3 AAF, 2 NAS", over("air-basing-islands", 4, 3)),
        at_war("Japan; Midway: 4 AAF", over("air-basing-islands", 4, 3)),
        at_war("Japan; Guam: airbase, 7 AAF", over("air-basing-islands", 7, 6)),
    ],
    "inverted air": [
        Case("Germany; Berlin: 1 inverted AAF", over("air-starts-uninverted", 1, 0)),
        turn_end("Germany; Berlin: 3 AAF, 2 inverted AAF"),
        turn_end("Germany; Berlin: 3 AAF, 3 inverted AAF", over("air-basing", 6, 5)),
    ],
    "impassable ground": [
        turn_end("Germany; R23: 3-3 infantry", over("impassable-switzerland", 1, 0), turn=2),
        turn_end("Italy; NN26: 3-3 infantry", over("impassable-qattara", 1, 0), turn=2),
        turn_end("Italy; Egypt: 3-3 infantry", turn=2),
    ],
    "opposing sides": [
        *(
            at_war(f"{one}; {place}: 1-3 infantry; {other}; {place}: 1-3 infantry", several("enemies-apart"))
            for one, other, place in (
                ("Germany", "Poland", "N33"),
                ("Italy", "Britain", "Malta"),
                ("Japan", "Nationalist China", "Peking"),
                ("Wang", "Communist China", "Occupied China M20"),
            )
        ),
        at_war(
            "Finland; N33: 2-3; Russia; N33: 2-3",
            several("enemies-apart"),
            toml=control(Finland="Axis"),
            rgt=50,
        ),
        at_war("Germany; N33: 3-3; Hungary; N33: 1-3; Poland; Warsaw: 1-3", toml=control(Hungary="Axis")),
        at_war("Germany; Brussels: 3-3; Belgium; Brussels: 1-3", several("neutrals-apart", "undecided")),
        at_war("Germany; Central Poland: 3-3; Poland; Central Poland: 1-3; Warsaw: 1-3"),
        at_war("Germany; N33: 3-3; Poland; N33: partisan", rgt=50),
    ],
    "air and ships with the other side": [
        at_war(
            "Germany; Scapa Flow: Scharnhorst; Britain; Scapa Flow: 1-3 infantry",
            several("enemy-bases", "undecided"),
        ),
        at_war("Germany; Warsaw: 1 AAF; Poland; Warsaw: 1 AAF", several("enemy-bases", "undecided")),
        at_war("Germany; Poznan: 1 AAF; Poland; Warsaw: 1 AAF"),
    ],
    "the United States and Japan before Fall 1939": [
        turn_end("Wang; Chungking: 1-2 infantry", over("territory-before-play", 1, 0), spring_1942_turn=12),
        turn_end("Wang; Chungking: 1-2 infantry", spring_1942_turn=12, turn=2),
        turn_end("Wang; Chungking: 1-2 infantry", spring_1942_turn=12, storm_over_asia=True),
    ],
    "neutral countries in the first turn": [
        turn_end("Germany; Brussels: 3-3", over("first-turn-neutrals", 1, 0, "not_checked")),
        turn_end("Germany; Brussels: 3-3", turn=2),
        turn_end("Germany; Paris: 3-3", over("first-turn-west", 1, 0, "not_checked")),
        turn_end("Germany; Paris: 3-3", turn=2),
    ],
    "powers at peace": [
        case
        for rule, war, sheet in (
            ("russia-germany", "russia_germany_war", "Russia; Berlin: 1-3 infantry"),
            ("russia-germany", "russia_germany_war", "Germany; Moscow: 1-3 infantry"),
            ("russia-japan", "russia_japan_war", f"{russia()}; Harbin: 1-2 infantry"),
            ("russia-japan", "russia_japan_war", f"{japan()}; Irkutsk: 1-2 infantry"),
            ("britain-japan", "britain_japan_war", f"{britain()}; Tokyo: 1-2 infantry"),
            ("britain-japan", "britain_japan_war", f"{japan()}; Rangoon: 1-2 infantry"),
        )
        for case in (
            at_war(sheet, over(f"at-peace-{rule}", 1, 0, "not_checked"), rgt=50, **{war: False}),
            at_war(sheet, rgt=50, **{war: True}),
        )
    ],
    "ports": [
        Case("Germany; Kiel: CA40, DD7, BC3 Scharnhorst"),
        Case("Germany; Kiel: CA40, DD8, BC3 Scharnhorst", over("naval-basing", 51, 50)),
        at_war("Germany; Genoa: DD25; Italy; Genoa: CA26", over("naval-basing", 51, 50)),
        Case("Germany; Berlin: DD1", over("naval-basing", 1, 0)),
        Case("Germany; Germany: DD1"),
        at_war("Japan; Truk: DD50; Japan: DD90"),
        at_war("Japan; Wake: DD51", over("naval-basing", 51, 50)),
    ],
}


@each_case(CASES)
def test_general(case):
    case.check()
