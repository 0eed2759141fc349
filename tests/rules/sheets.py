"""Sheets that meet the listed garrisons, and ways to depart from them by a unit or two."""

# AWAW 72.17. Light ships are in factors.
BRITISH_LIST = {"2-3 armor": 1, "1-2 infantry": 3, "replacement": 2, "AAF": 2, "CA": 2, "DD": 1}
# AWAW 81.31, classic.
MANCHURIAN_LIST = {
    "2-3 armor": 2,
    "1-3 armor": 2,
    "3-2 infantry": 3,
    "2-2 infantry": 3,
    "1-2 infantry": 3,
    "AAF": 5,
}
# AWAW 81.41.
SIBERIAN_LIST = {"3-3 armor": 2, "3-2 infantry": 2, "2-2 infantry": 4, "1-2 infantry": 4, "AAF": 5}
# GS 9.82.
BORDER_LIST = {"2-3 infantry": 10, "3-3 infantry": 4, "3-5 armor": 6, "AAF": 15}

_HEXES_NEAR_BESSARABIA = ("P36", "P37", "P38", "Q36", "Q37", "Q38", "R37", "R38", "S37", "S38")
_CITIES_NEAR_THE_BALTIC_STATES = ("Minsk", "Vitebsk", "Leningrad")


def changed(units, changes=None):
    """The list with some counts raised or lowered."""
    changes = changes or {}
    return {unit: units.get(unit, 0) + changes.get(unit, 0) for unit in units | changes}


def listed(units, changes=None):
    return ", ".join(
        f"{unit}{count}" if unit in ("CA", "DD") else f"{count} x {unit}"
        for unit, count in changed(units, changes).items()
        if count
    )


def forces(nation, units, changes=None):
    """A scenario's table that gives a nation complete forces."""
    return f'[forces."{nation}"]\nat_start = "{listed(units, changes)}"\n'


def control(**controllers):
    """A scenario's control table; an underscore in a name is a space."""
    lines = (f'"{name.replace("_", " ")}" = "{side}"\n' for name, side in controllers.items())
    return "[control]\n" + "".join(lines)


def britain(changes=None):
    return f"Britain; India box: {listed(BRITISH_LIST, changes)}"


def japan(changes=None):
    return f"Japan; Manchuria: {listed(MANCHURIAN_LIST, changes)}"


def siberia(changes=None):
    return f"Russia; Siberia: {listed(SIBERIAN_LIST, changes)}"


def _stacks(units, size):
    return [units[start : start + size] for start in range(0, len(units), size)]


def border(changes=None):
    """Lines for Russia's section, with every unit well inside the border zones of 1939."""
    units = changed(BORDER_LIST, changes)
    air = ["1 AAF"] * units.pop("AAF")
    ground = [unit for unit, count in units.items() for _ in range(count)]
    stacks = [
        *zip(_HEXES_NEAR_BESSARABIA, _stacks(ground, 2), strict=False),
        *zip(_CITIES_NEAR_THE_BALTIC_STATES, _stacks(air, 5), strict=False),
    ]
    return "; ".join(f"{place}: {', '.join(stack)}" for place, stack in stacks)


def russia(in_siberia=None, on_border=None):
    return f"{siberia(in_siberia)}; {border(on_border)}"
