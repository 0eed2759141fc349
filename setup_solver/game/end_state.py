"""How a game of Gathering Storm ended. `docs/opening.md` explains the keys."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product

from setup_solver.game.data import load_table
from setup_solver.game.power_state import PowerState
from setup_solver.game.turns import SEASONS as SEASONS
from setup_solver.game.turns import GameTurn as GameTurn
from setup_solver.game.units import Unit

AXIS_POWERS = ("Germany", "Italy")
WESTERN_POWERS = ("Britain", "France")
EUROPEAN_POWERS = (*AXIS_POWERS, *WESTERN_POWERS, "Russia")
# The first power of a side owns its flags, unless the end state says otherwise.
SIDES = {"axis": AXIS_POWERS, "allies": WESTERN_POWERS, "russia": ("Russia",)}
POLISH_FATES = ("conquered", "satellite", "corridor-only")
TRADE_PACT_FLAGS = 3


@dataclass(frozen=True, slots=True)
class Influence:
    """One side's flags in a minor country, and what it does with them (GS 7.22, 7.31)."""

    side: str
    flags: int
    owner: str
    # Units added (1), removed (-1) or left (0): for the first flag, and for a trade pact.
    changes: tuple[int, int] = (0, 0)
    roll: int | None = None
    # The trade pact's yield, where the texts give none.
    brps: int | None = None

    @property
    def trade_pact(self) -> bool:
        return self.flags >= TRADE_PACT_FLAGS


@dataclass(frozen=True, slots=True)
class EndState:
    """None marks a key that was not given, so that whatever needs it is not checked."""

    powers: Mapping[str, PowerState] = field(default_factory=dict)
    last_turn: GameTurn | None = None
    at_war: tuple[str, ...] | None = None
    preemptive: str | None = None
    preemptive_against: tuple[str, ...] | None = None
    # Completed ones.
    aggressions: tuple[str, ...] | None = None
    # Those contested in the last turn.
    war_over: tuple[str, ...] = ()
    # Italian attacks still going on, with the complete turns that each has lasted (GS 7.32).
    unfinished: Mapping[str, int] = field(default_factory=dict)
    # The infantry that the Allies choose to leave unbuilt in those countries.
    unbuilt: Mapping[str, Mapping[Unit, int]] = field(default_factory=dict)
    aggression_index: int | None = None
    poland: str | None = None
    polish_resistance: int | None = None
    yugoslavia_split: bool = False
    turns_since_yugoslavia_fell: int | None = None
    conquest_brps: Mapping[str, int] = field(default_factory=dict)
    # None: there is no Pact.
    pact_level: int | None = None
    # Areas, and single hexes (GS 9.62A), on Russia's side of the Pact line.
    pact_concessions: tuple[str, ...] | None = None
    pact_territory_brps: int | None = None
    pact_economic_concessions: int = 0
    purges: int | None = None
    turns_at_full_cohesion: int = 0
    atom_split: bool = False
    minors: Mapping[str, tuple[Influence, ...]] | None = None
    # Whom each Axis power fights, where the other keys do not show it.
    wars: Mapping[str, tuple[str, ...]] | None = None

    @property
    def first_turn(self) -> GameTurn | None:
        """The first turn of A World at War (GS 1.12)."""
        return self.last_turn.later(1) if self.last_turn else None

    @property
    def has_pact(self) -> bool:
        return self.pact_level is not None

    @property
    def danzig_taken_peacefully(self) -> bool:
        """Every successful aggression against Poland brings the Corridor into the Reich (GS 8.11B-D)."""
        return self.completed("Danzig Corridor") or self.completed("Poland")

    @property
    def under_attack(self) -> tuple[str, ...]:
        """Targets of aggressions that were not over when war broke out."""
        return tuple(dict.fromkeys((*self.war_over, *self.unfinished)))

    @property
    def preemptive_war_in_east(self) -> bool | None:
        """Whether GS 9.91 or 9.92 applies; None if the end state does not say whom Germany attacked."""
        if self.preemptive != "Germany":
            return self.preemptive == "Russia"
        targets = self.at_war if self.preemptive_against is None else self.preemptive_against
        return None if targets is None else "Russia" in targets

    @property
    def polish_resistance_applies(self) -> bool:
        """GS 2.45A needs a conquest of Poland and then a German pre-emptive war."""
        return self.poland == "conquered" and self.preemptive == "Germany"

    def completed(self, aggression: str) -> bool:
        return aggression in (self.aggressions or ()) or (aggression == "Poland" and self.poland is not None)

    def influences(self, country: str) -> tuple[Influence, ...]:
        return (self.minors or {}).get(country, ())

    def steps(self, project: str, *powers: str) -> int:
        """Steps of research. Of an alliance's partners, either may list the project."""
        return max(
            (self.powers[each].research.get(project, 0) for each in powers if each in self.powers), default=0
        )

    def mobilizations(self, power: str) -> int | None:
        return self.powers[power].mobilizations if power in self.powers else None

    def lacks(self, *keys: str) -> tuple[str, ...]:
        """Those of the keys, such as `purges` or `germany.support`, that are not given."""

        def given(key: str) -> bool:
            power, _, name = key.rpartition(".")
            return getattr(self.powers.get(power.title()) if power else self, name, None) is not None

        return tuple(key for key in keys if not given(key))

    def starts_at_war(self, power: str) -> bool:
        return power in (*(self.at_war or ()), self.preemptive, *(self.preemptive_against or ()))

    def enemies_of(self, power: str) -> tuple[str, ...]:
        """The major powers that it is at war with; none for a neutral."""
        pairs = self._warring_pairs()
        return tuple(each for each in self.at_war or () if {(power, each), (each, power)} & pairs)

    def _warring_pairs(self) -> set[tuple[str, str]]:
        """Each Axis power with each enemy. A pre-emptive war can run beside another (GS 2.222)."""
        if self.wars is not None:
            return {(power, enemy) for power, enemies in self.wars.items() for enemy in enemies}
        axis = {each for each in self.at_war or () if each in AXIS_POWERS}
        others = set(self.at_war or ()) - axis
        targets = self.preemptive_against or ("Germany",) * (self.preemptive == "Russia")
        parties = {self.preemptive, *targets} if targets else set()
        pairs = set(product(axis & parties, others & parties))
        aggressions = load_table("opening")["aggression"]
        aggressors = axis & {aggressions[target]["by"] for target in self.war_over}
        if axis - parties or others - parties:
            pairs |= set(product((axis - parties) | aggressors or axis, others - parties or others))
        western = others & set(WESTERN_POWERS)
        if {power for power, enemy in pairs if enemy in western} == set(AXIS_POWERS):
            pairs |= set(product(axis, western))
        return pairs
