"""What the game remembers of each figure, and of the party as a whole."""

from dataclasses import dataclass

from designer.engine.core.figure import Figure
from designer.engine.core.state import Table
from designer.engine.explore.turn import ExploreTurn
from designer.rulebook.saved import saved
from designer.rulesets.dungeoneer.book.settings import Settings
from designer.rulesets.dungeoneer.book.stats import ItemStats


@dataclass(slots=True)
class Kit:
    """What a figure wears and packs, as library ids. It keeps them until its body is looted."""

    worn: list[str] = saved("worn", list)
    pack: list[str] = saved("pack", list)
    torches: int = saved("torches", 0)
    knapsacks: int = saved("knapsacks", 0)
    """These two count only what it sets out with for nothing. Any more are items."""
    barred: tuple[str, ...] = saved("barred", ())
    """The slots that it lacks."""
    drank_in: int = saved("drank", 0)
    """The last turn in which it had a potion."""
    looted: bool = saved("looted", False)
    dropped_gold: int = saved("spilt", 0)
    """The party's gold that fell with it."""
    carried_body: int = saved("burden", 0)
    """The fallen hero that this pack animal bears."""


@dataclass(slots=True)
class PartyState:
    """What the game remembers of the party as a whole."""

    light_left: int = saved("flame", 0)
    """How many more turns the light will burn."""
    lantern: bool = saved("lantern", False)
    """Whether that light is a lantern's."""
    has_upkeep: bool = saved("busy", False)
    """Whether an amulet, goggles or a carried body may need attention each turn."""
    peeked: set[int] = saved("peeked", set)
    """The doors that goggles have seen through."""
    all_fight_in: int = saved("all_fight", -1)
    """The last turn in which everybody was told to stay and fight."""


@dataclass(slots=True, eq=False)
class Combatant(Figure):
    """A hero, henchman or monster. Its bonuses include whatever it wears."""

    attack: int = saved("attack", 0)
    defence: int = saved("defence", 0)
    magic: int = saved("magic", 0)
    move: int | None = saved("move", 0)
    toughness: int = saved("toughness", 1)
    full: int = saved("full", 1)
    abilities: tuple[str, ...] = saved("abilities", ())
    training: tuple[str, ...] = saved("training", ())
    spells: tuple[str, ...] = saved("spells", ())
    arrows: int = saved("arrows", 0)
    kit: Kit = saved("kit", Kit)
    hired: bool = saved("hired", False)
    """A henchman, who only defends itself."""
    harmless: bool = saved("harmless", False)

    means_to_fight: tuple[int, int] = saved("means_to_fight", (0, 0))
    """The turn in which it last stayed put to fight somebody, and that foe."""
    lowest: int = saved("lowest", 1)
    """The least Toughness that it has had. A fight in which nobody's gets lower is stuck."""
    poisoned_by: int = saved("poisoned_by", 0)
    poisoned_in: int = saved("poisoned_in", 0)
    doses: int = saved("doses", 0)
    active_spells: dict[str, int] = saved("charms", dict)
    """The spells upon it, each with its last turn."""
    sensed: tuple[int, ...] = saved("felt", ())
    """Those who have given themselves away to it since it was blinded."""
    braved: tuple[int, ...] = saved("braved", ())
    """The terrifying enemies that it has faced down."""
    holy: bool = saved("holy", False)
    """It bears the Holy Light."""
    raised_by: int = saved("raised_by", 0)
    risen: bool = saved("risen", False)
    """Its body has been made a Zombie."""
    attackers: tuple[int, ...] = saved("assailants", ())
    last_spell: str = saved("last_spell", "")
    out_of_breath_until: int = saved("breathless", 0)
    """The last turn in which it cannot breathe."""

    swapped_by: int = saved("passed_by", 0)
    """The friend who last changed places with it."""
    # The last turn in which each thing happened.
    swapped_in: int = saved("passed", -9)
    pushed_in: int = saved("pushed", -9)
    """It changed places in its own move."""
    attacked_in: int = saved("assailed", -1)
    shrugged_in: int = saved("shrugged", 0)
    kicked_in: int = saved("kicked", 0)
    struck_in: int = saved("struck", 0)
    cast_in: int = saved("cast", -1)
    busy_in: int = saved("busy", 0)
    """It healed, or was raised, and so does not attack."""

    @property
    def can_use_things(self) -> bool:
        """Whether it can use a skill or an item."""
        return not (self.asleep or self.holy or self.raised_by)

    @property
    def revivable(self) -> bool:
        """Whether it is a body that a potion or a spell could raise."""
        barred = self.risen or self.dismissed or self.peace or "undead" in self.abilities
        return self.fallen and not barred


DungeoneerTable = Table[Combatant, PartyState, Settings, ItemStats]
Exploring = ExploreTurn[Combatant, DungeoneerTable]


def is_hurt(figure: Combatant) -> bool:
    return figure.toughness < figure.full or bool(figure.poisoned_by)
