"""The two boards and the boxes: places by name, and regions of them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache, cached_property

from setup_solver.game.data import load_table
from setup_solver.game.errors import fold
from setup_solver.game.maps import AreaRow, HexRow, hex_coordinates, shipped_areas, shipped_hexes
from setup_solver.game.places import NOWHERE, Place, PlaceKind, Region, bits_of
from setup_solver.game.units import EUROPE, PACIFIC

# The rule texts treat these countries as one.
_COUNTRY_GROUPS = {"Baltic States": ("Estonia", "Latvia", "Lithuania")}
_SPELT_OUT_UMLAUT = re.compile(r"(?<=[aou])e")
_AREA_KINDS: dict[str, PlaceKind] = {"box": "box", "1": "site", "": "area"}


class Board:
    """Built once from map rows, and never changed.

    `stated` holds Pacific hexes that a sheet names, such as `Manchuria F28`.
    """

    def __init__(self, hexes: Iterable[HexRow], areas: Iterable[AreaRow], stated: Iterable[str] = ()) -> None:
        self.hex_rows, self.area_rows, self._stated = tuple(hexes), tuple(areas), tuple(stated)
        self.places: dict[str, Place] = {}
        self.spots: dict[int, Place] = {}
        self.area_masks: dict[str, int] = defaultdict(int)
        self.countries: dict[str, list[str]] = defaultdict(list)
        self.kind_masks: dict[str, int] = defaultdict(int)
        self._front_masks: dict[str, int] = defaultdict(int)
        self._theater_masks: dict[str, int] = defaultdict(int)
        self._disputed: dict[str, list[Place]] = defaultdict(list)
        self._add_areas(self._add_hexes())
        for group, members in _COUNTRY_GROUPS.items():
            if areas_of_group := [area for member in members for area in self.countries.get(member, ())]:
                self.countries[group] = areas_of_group
        self.area_masks, self.countries = dict(self.area_masks), dict(self.countries)
        self.everywhere = _undisputed(sum(self.kind_masks.values()))
        self._add_spreads()
        self._add_islands()

    def _add_hexes(self) -> int:
        """Lay the hexes out by column, so that a step to a neighbor is a shift. Returns the next bit."""
        located = [(row, *(hex_coordinates(row.name) or (0, 0))) for row in self.hex_rows]
        rows = max((row for _, row, _ in located), default=0) + 1
        columns = max((column for _, _, column in located), default=0) + 1
        # One unused bit between columns keeps a shift from wrapping round.
        self._stride = rows + 1
        self._grid = sum(((1 << rows) - 1) << (column * self._stride) for column in range(columns))
        for each, row, column in located:
            bit = column * self._stride + row
            mask = 1 << bit
            self._add_spot(
                Place(
                    *(each.name, "hex", each.area, each.country, EUROPE, each.front, bit, mask, mask),
                    *(each.cities, each.ports, each.air_bases, each.source, each.alternative, row, column),
                )
            )
        return columns * self._stride

    def _add_areas(self, bit: int) -> None:
        for row in self.area_rows:
            kind = _AREA_KINDS[row.size]
            inner: list[tuple[str, PlaceKind]] = []
            if kind == "area":
                inner += [(name, "city") for name in row.places]
                inner += [(name, "stated") for name in self._stated if name.rpartition(" ")[0] == row.name]
            whole = ((1 << (len(inner) + 1)) - 1) << bit
            for name, spot_kind in [(row.name, kind), *inner]:
                mask = whole if name == row.name else 1 << bit
                # The map does not say which Pacific cities are ports, so each is taken to be one.
                bases = (name,) if spot_kind in ("site", "city") else ()
                located = (name, spot_kind, row.name, row.country, row.theater, row.front)
                self._add_spot(Place(*located, bit, mask, mask, bases, bases, len(bases), row.source))
                bit += 1

    def _add_spot(self, spot: Place) -> None:
        self.places[spot.name] = self.spots[spot.bit] = spot
        mask = 1 << spot.bit
        self.area_masks[spot.area] |= mask
        self.kind_masks[spot.kind] |= mask
        self._front_masks[spot.front] |= mask
        self._theater_masks[spot.theater] |= mask
        if spot.area not in self.countries[spot.country]:
            self.countries[spot.country].append(spot.area)
        if spot.alternative:
            self._disputed[spot.area].append(spot)
            self._disputed[spot.alternative].append(spot)

    def _add_spreads(self) -> None:
        """Let a sheet name a European area, or a country on one board, without saying where in it."""
        self._sole_spots: dict[str, str] = {}
        for name, areas in (self.countries | {area: [area] for area in self.area_masks}).items():
            if name in self.places:
                continue
            whole = sum(self.area_masks[area] for area in areas)
            first = self.spots[next(bits_of(whole))]
            if whole & self._theater_masks[first.theater] != whole:
                continue
            if whole == first.mask:
                self._sole_spots[name] = first.name
                continue
            region = self.areas(areas)
            located = (name if areas == [name] else "", first.country, first.theater, first.front)
            self.places[name] = Place(name, "spread", *located, -1, region.certain or whole, region.possible)

    def _add_islands(self) -> None:
        """Let a sheet or a rule name a part of one European area, such as Sicily."""
        for name, hex_ids in load_table("regions")["hexes"].items():
            hexes = [self.places[each] for each in hex_ids if each in self.places]
            if name not in self.places and len({each.area for each in hexes}) == 1:
                reach = sum(each.mask for each in hexes)
                mask = sum(each.mask for each in hexes if not each.alternative) or reach
                located = ("", hexes[0].country, hexes[0].theater, hexes[0].front)
                self.places[name] = Place(name, "spread", *located, -1, mask, reach)

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Every name that a sheet may use for a place, with the board's own name for that place."""
        cities = {name: spot.name for spot in self.spots.values() for name in (*spot.cities, *spot.ports)}
        others = {name: row.name for row in self.area_rows if row.size for name in row.places}
        return cities | others | self._sole_spots | {name: name for name in self.places}

    @cached_property
    def base_masks(self) -> dict[int, int]:
        """The spots with one known air base, with two, and so on."""
        masks: dict[int, int] = defaultdict(int)
        for spot in self.spots.values():
            if spot.air_bases:
                masks[spot.air_bases] |= 1 << spot.bit
        return dict(masks)

    @cached_property
    def mapped_spots(self) -> int:
        """The European hexes, and the Pacific areas of one hex."""
        return self.kind_masks["hex"] | self.kind_masks["site"]

    @cached_property
    def single_spots(self) -> int:
        """Every spot that is one hex: those mapped, and the Pacific hexes known by a city or a sheet."""
        return self.mapped_spots | self.kind_masks["city"] | self.kind_masks["stated"]

    @cached_property
    def port_mask(self) -> int:
        return sum(1 << spot.bit for spot in self.spots.values() if spot.ports)

    @cached_property
    def _folded(self) -> dict[str, str]:
        names = {fold(name): name for name in (*self.spellings, *self.countries, *self.area_masks)}
        table = load_table("spellings")
        return {fold(other): name for name in table if fold(name) in names for other in table[name]} | names

    @cached_property
    def _without_umlauts(self) -> dict[str, str]:
        return {_SPELT_OUT_UMLAUT.sub("", key): name for key, name in self._folded.items()}

    def standard_spelling(self, name: str) -> str | None:
        """The name of a place, city, area or country as the map spells it, from any known spelling."""
        if name in self.spellings:
            return name
        key = fold(name)
        if key in self._folded or (shorter := _SPELT_OUT_UMLAUT.sub("", key)) == key:
            return self._folded.get(key)
        return self._without_umlauts.get(shorter)

    def find(self, name: str) -> Place | None:
        """The place that a name on a sheet means. An area wins over a country of the same name."""
        own = self.spellings.get(self.standard_spelling(name) or "")
        return self.places[own] if own else None

    def place_or_area(self, name: str) -> Place:
        """The place with this name; for a stated Pacific hex that the board lacks, its area."""
        return self.places.get(name) or self.places[name.rpartition(" ")[0]]

    def including(self, names: Iterable[str]) -> Board:
        """This board, with any stated Pacific hexes among the names added to it."""
        new = sorted({name for name in names if name not in self.places})
        return Board(self.hex_rows, self.area_rows, (*self._stated, *new)) if new else self

    def spots_in(self, mask: int) -> Iterator[Place]:
        return map(self.spots.__getitem__, bits_of(mask))

    def areas(self, names: Collection[str]) -> Region:
        """Whole areas. A disputed hex is certainly inside only if both of its readings are."""
        certain = possible = sum(self.area_masks.get(name, 0) for name in set(names))
        for name in names:
            for spot in self._disputed.get(name, ()):
                if (spot.area in names) != (spot.alternative in names):
                    certain &= ~spot.mask
                    possible |= spot.mask
        return Region(certain, possible)

    def region(self, names: Iterable[str] = (), areas: Iterable[str] = ()) -> Region:
        """What a rule means by names in their standard spelling: there a country covers all its areas."""
        whole, single = set(areas), 0
        for name in names:
            if name in self.countries:
                whole.update(self.countries[name])
            elif name in self.area_masks:
                whole.add(name)
            else:
                single |= self.places[self.spellings[name]].mask
        return self.areas(whole).union(Region(single, single, by_area=not single))

    def fronts(self, names: Iterable[str]) -> Region:
        return _undisputed(sum(self._front_masks.get(name, 0) for name in set(names)))

    def theater(self, name: str) -> Region:
        return _undisputed(self._theater_masks.get(name, 0))

    @cached_property
    def inland_mask(self) -> int:
        """The European hexes with a hex on each of their six sides."""
        land = mask = self.kind_masks["hex"]
        for step in (1, self._stride, self._stride - 1):
            mask &= land << step & land >> step
        return mask

    def beside(self, mask: int) -> int:
        """The European hexes next to any of the mask's, over land or water."""
        land, found = self.kind_masks["hex"], 0
        mask &= land
        for step in (1, self._stride, self._stride - 1):
            found |= mask << step | mask >> step
        return found & land

    def mask_of(self, names: Iterable[str]) -> int:
        """The spots with these names, less any that the board lacks."""
        return sum(self.places[name].mask for name in set(names) if name in self.places)

    def rings(self, mask: int) -> Iterator[int]:
        """The European hexes within 0, 1, 2... hexes of the mask's, counting over land or water."""
        land, step, before = self.kind_masks["hex"], self._stride, 0
        mask &= land
        while mask != before:
            yield mask & land
            before = mask
            forward = mask << 1 | mask << step | mask << (step - 1)
            mask = (mask | forward | mask >> 1 | mask >> step | mask >> (step - 1)) & self._grid

    def near(self, region: Region, within: int) -> Region:
        """The region and the European hexes within a distance of it."""

        def widened(mask: int) -> int:
            for _, ring in zip(range(within + 1), self.rings(mask), strict=False):
                mask |= ring
            return mask

        return (
            Region(widened(region.certain), widened(region.possible), False) if region.possible else NOWHERE
        )


def _undisputed(mask: int) -> Region:
    return Region(mask, mask)


def hex_distance(one: Place, other: Place) -> int:
    """The distance between two European hexes."""
    rows, columns = one.row - other.row, one.column - other.column
    return max(abs(rows), abs(columns), abs(rows + columns))


def stated_hex(board: Board, area: str, hex_id: str) -> str | None:
    """The board's name for a Pacific area followed by a hex; None if the area has no hexes to name."""
    place = board.places.get(area)
    if place is None or place.theater != PACIFIC or hex_coordinates(hex_id) is None:
        return None
    return {"area": f"{area} {hex_id}", "site": area}.get(place.kind)


@cache
def shipped_board() -> Board:
    return Board(shipped_hexes(), shipped_areas())
