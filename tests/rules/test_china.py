"""Chinese, Wang and Indian National Army units (AWAW 72.94, 72.95, 78.61, 80.3)."""

from functools import partial

from tests.rules.cases import Case, each_case, over, turn_end

at_war = partial(turn_end, britain_japan_war=True)
after_storm = partial(Case, storm_over_asia=True)

_IN_BURMA = "Nationalist China; Burma: 1-2 infantry"
_IN_KOREA = "Nationalist China; Korea: 1-2 infantry"
_LEFT_CHINA = over("nationalists-in-china", 1, 0)
_UNCOUNTED_AIRBASE = over("airbases-china", 1, 0, "not_checked")
_TIGER = "Nationalist China; {}: Flying Tiger".format
_INA = "Indian National Army; {}: {} x 1-2 infantry".format
_INA_BY_STEPS = {0: 0, 1: 0, 2: 0, 3: 0, 4: 0, 5: 0, 6: 1, 7: 1, 8: 1, 9: 2, 10: 2, 11: 2, 12: 3, 18: 3}

CASES = {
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
                (_IN_BURMA, over("nationalists-second-turn", 1, 0, "not_checked")),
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
        Case("Nationalist China; Chungking: 2 Flying Tigers"),
        Case("Nationalist China; Chungking: 3 Flying Tigers", over("flying-tigers", 3, 2)),
        at_war("Britain; Rangoon: Flying Tiger", over("flying-tigers-chinese", 1, 0)),
    ],
    "Flying Tigers at setup": [
        *(Case(_TIGER(place)) for place in ("Rangoon", "Calcutta", "India box")),
        *(Case(_TIGER(place), over("flying-tigers-start", 1, 0)) for place in ("Singapore", "Peking")),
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
        Case("Wang; Nanking: 1-2 infantry; Manchuria: 1-2 infantry"),
        Case("Wang; Korea: 1-2 infantry", over("wang-in-china", 1, 0)),
    ],
    "Indian National Army at setup": [
        *(
            after_storm(_INA("Korea", most), indian_subversion_steps=steps)
            for steps, most in _INA_BY_STEPS.items()
            if most
        ),
        *(
            after_storm(
                _INA("Korea", most + 1), over("ina-at-start", most + 1, most), indian_subversion_steps=steps
            )
            for steps, most in _INA_BY_STEPS.items()
        ),
    ],
    "Indian National Army later": [
        turn_end(_INA("Korea", 1), storm_over_asia=True, indian_subversion_steps=6),
        turn_end(
            _INA("Thailand", 1), over("ina-before-war", 1, 0), storm_over_asia=True, indian_subversion_steps=6
        ),
        turn_end(
            _INA("Thailand", 1),
            over("ina-in-burma-or-india", 1, 0),
            storm_over_asia=True,
            indian_subversion_steps=5,
        ),
        at_war(f"{_INA('Burma', 2)}; Ceylon: 2-2 infantry"),
        at_war(
            _INA("Thailand", 1),
            over("ina-in-burma-or-india", 1, 0),
            storm_over_asia=True,
            indian_subversion_steps=6,
        ),
    ],
    "the size of the Indian National Army": [
        case
        for steps, most in ((0, 12), (5, 12), (6, 13), (9, 14), (12, 15))
        for facts in [{"storm_over_asia": True, "indian_subversion_steps": steps}]
        for case in (
            at_war(_INA("Burma", most), **facts),
            at_war(_INA("Burma", most + 1), over("ina-size", most + 1, most), **facts),
        )
    ],
}


@each_case(CASES)
def test_china(case):
    case.check()
