"""Chinese and Wang units (AWAW 78.61, 80.3)."""

from functools import partial

from tests.rules.cases import Case, each_case, over

# At this tension both Flying Tigers have come.
at_setup = partial(Case, usjt=35)
turn_end = partial(at_setup, moment="turn-end")
at_war = partial(turn_end, britain_japan_war=True)

_IN_BURMA = "Nationalist China; Burma: 1-2 infantry"
_IN_KOREA = "Nationalist China; Korea: 1-2 infantry"
_LEFT_CHINA = over("nationalists-in-china", 1, 0)
_UNCOUNTED_AIRBASE = over("airbases-china", 1, 0, "not_checked")
_TIGERS = "Nationalist China; Chungking: {} x Flying Tiger".format
_TIGER = "Nationalist China; {}: Flying Tiger".format

_TO_BUILD = """[forces."Communist China"]
at_start = "2-2 infantry"
allowable = "3 x 2-2 infantry, 2 x 1-2 infantry, 3 partisans"
"""


def _communists(units, *found, **facts):
    return turn_end(
        f"Communist China; Communist China: 2-2 infantry, {units}", *found, toml=_TO_BUILD, **facts
    )


CASES = {
    "Communist building": [
        _communists("2-2 infantry, partisan"),
        _communists("2-2 infantry, 1-2 infantry", over("communists-build", 5, 4)),
        _communists("2 partisans", over("communists-build", 2, 1)),
        _communists("2 x 2-2 infantry, 2 partisans", turn=2),
        _communists("1-2 infantry, partisan", storm_over_asia=True),
        _communists(
            "2-2 infantry", over("communists-build-unknown", 4, 3, "not_checked"), storm_over_asia=True
        ),
        _communists(
            "2 partisans", over("communists-build-unknown", 2, 1, "not_checked"), storm_over_asia=True
        ),
        turn_end("Communist China; Communist China: 9 x 2-2 infantry"),
    ],
    "Wang units in Manchuria": [Case("Wang; Harbin: 1-2 infantry", over("wang-in-manchuria", 1, 0, "notes"))],
    "Nationalists before war with Britain": [
        turn_end("Nationalist China; Chungking: 1-2 infantry, 1 AAF; Occupied China: 2-2 infantry"),
        turn_end(_IN_BURMA, _LEFT_CHINA),
        turn_end("Nationalist China; Rangoon: 1 AAF", _LEFT_CHINA),
        turn_end("Nationalist China; Manchuria: 1-2 infantry", _LEFT_CHINA),
        turn_end("Nationalist China; Hong Kong: 1-2 infantry", _LEFT_CHINA),
        turn_end(_IN_BURMA, _LEFT_CHINA, chinese_resistance=2),
        turn_end(_IN_KOREA, chinese_resistance=3),
        turn_end(_IN_KOREA, _LEFT_CHINA, allied_turns_since_japan_war=2),
    ],
    "Nationalists in the first turn of war": [
        at_war(_IN_BURMA, _LEFT_CHINA, allied_turns_since_japan_war=1),
        at_war(_IN_KOREA, _LEFT_CHINA, allied_turns_since_japan_war=1, chinese_resistance=2),
        at_war(_IN_KOREA, allied_turns_since_japan_war=1, chinese_resistance=3),
    ],
    "Nationalists from the second turn of war": [
        at_war(_IN_BURMA, allied_turns_since_japan_war=2),
        at_war(_IN_BURMA, _LEFT_CHINA, allied_turns_since_japan_war=2, chinese_resistance=-1),
        at_war(_IN_KOREA, _LEFT_CHINA, allied_turns_since_japan_war=2, chinese_resistance=-1),
        *(
            at_war(
                _IN_KOREA,
                over("nationalists-in-southeast-asia", 1, 0),
                allied_turns_since_japan_war=2,
                chinese_resistance=level,
            )
            for level in (0, 2)
        ),
        at_war(_IN_KOREA, allied_turns_since_japan_war=2, chinese_resistance=3),
    ],
    "Nationalists in an unknown turn of war": [
        at_war("Nationalist China; Chungking: 1-2 infantry"),
        *(
            at_war(sheet, found, chinese_resistance=level)
            for level in (0, 2)
            for sheet, found in (
                (_IN_BURMA, over("nationalists-second-turn", 1, 0, "undecided")),
                (_IN_KOREA, over("nationalists-in-southeast-asia", 1, 0)),
            )
        ),
        at_war(_IN_BURMA, _LEFT_CHINA, chinese_resistance=-1),
        at_war(_IN_KOREA, _LEFT_CHINA, chinese_resistance=-1),
        at_war(f"{_IN_BURMA}; Korea: 1-2 infantry", chinese_resistance=3),
    ],
    "airbases": [
        turn_end("Nationalist China; Occupied China: airbase", _UNCOUNTED_AIRBASE),
        turn_end(
            "Nationalist China; Burma: airbase",
            _UNCOUNTED_AIRBASE,
            over("chinese-airbases", 1, 0),
            chinese_resistance=2,
        ),
        turn_end("Nationalist China; Burma: airbase", _UNCOUNTED_AIRBASE, chinese_resistance=3),
    ],
    "two Flying Tigers": [
        at_setup("Nationalist China; Chungking: 2 Flying Tigers"),
        at_setup("Nationalist China; Chungking: 3 Flying Tigers", over("flying-tigers", 3, 2)),
        at_war("Britain; Rangoon: Flying Tiger", over("flying-tigers-chinese", 1, 0)),
    ],
    "Flying Tigers at setup": [
        *(at_setup(_TIGER(place)) for place in ("Rangoon", "Calcutta", "India box")),
        *(at_setup(_TIGER(place), over("flying-tigers-start", 1, 0)) for place in ("Singapore", "Peking")),
    ],
    "Flying Tigers before war with Britain": [
        *(turn_end(_TIGER(place)) for place in ("Peking", "Rangoon", "Colombo")),
        turn_end(_TIGER("Singapore"), over("flying-tigers-bases", 1, 0), chinese_resistance=2),
        turn_end(_TIGER("Darwin"), over("flying-tigers-bases", 1, 0)),
        turn_end(_TIGER("Darwin"), chinese_resistance=3),
    ],
    "Flying Tigers at war": [
        at_war(_TIGER("Singapore"), over("flying-tigers-bases", 1, 0), allied_turns_since_japan_war=0),
        at_war(_TIGER("Singapore"), allied_turns_since_japan_war=0, chinese_resistance=3),
        at_war(_TIGER("Singapore"), allied_turns_since_japan_war=1, chinese_resistance=-1),
        at_war(_TIGER("Darwin"), over("flying-tigers-at-war", 1, 0), chinese_resistance=2),
        at_war(_TIGER("Darwin"), chinese_resistance=3),
    ],
    "Communists": [
        Case("Communist China; Yen-an: 2-2 infantry"),
        turn_end("Communist China; Occupied China: 2-2 infantry"),
        turn_end("Communist China; Manchuria: 2-2 infantry", over("communists-in-china", 1, 0)),
        turn_end(
            "Communist China; Mongolia: 2-2 infantry", over("communists-in-china", 1, 0), chinese_resistance=3
        ),
    ],
    "Wang": [
        Case(
            "Wang; Nanking: 1-2 infantry; Manchuria: 1-2 infantry", over("wang-in-manchuria", 1, 0, "notes")
        ),
        Case("Wang; Korea: 1-2 infantry", over("wang-in-china", 1, 0)),
    ],
    "the Flying Tigers come with tension": [
        Case("Nationalist China; Chungking: 1 AAF"),
        Case(_TIGERS(1), over("flying-tigers-first", 1, 0)),
        turn_end(_TIGERS(1), over("flying-tigers-first", 1, 0), usjt=19),
        turn_end(_TIGERS(2), over("flying-tigers-first", 2, 0), usjt=19),
        turn_end(_TIGERS(1), usjt=20),
        *(turn_end(_TIGERS(2), over("flying-tigers-second", 2, 1), usjt=level) for level in (20, 34)),
        Case(_TIGERS(2), toml='[forces."Nationalist China"]\nat_start = "2 Flying Tigers"\ncomplete = false'),
    ],
    "the tension is known only until Fall 1939": [
        Case(_TIGERS(1), over("flying-tigers-first", 1, 0), moment="turn-end", turn=2, spring_1942_turn=13),
        Case("Nationalist China; Chungking: 1 AAF", moment="turn-end"),
        *(
            Case(_TIGERS(1), over("flying-tigers-tension", 1, 0, "undecided"), **facts)
            for facts in ({"moment": "turn-end"}, {"storm_over_asia": True}, {"spring_1942_turn": 10})
        ),
    ],
}


@each_case(CASES)
def test_china(case):
    case.check()
