"""Heroes and monsters in play."""

from dataclasses import dataclass

from designer.engine.table import Figure, Table
from designer.model.saved import saved
from designer.rulesets.dungeoneer.kit import Kit


@dataclass(slots=True, eq=False)
class Combatant(Figure):
    """The bonuses include whatever it wears."""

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

    lowest: int = saved("lowest", 1)
    """The least Toughness that it has had. A fight in which nobody's gets lower is stuck."""
    poisoned_by: int = saved("poisoned_by", 0)
    poisoned_in: int = saved("poisoned_in", 0)
    doses: int = saved("doses", 0)
    charms: dict[str, int] = saved("charms", dict)
    """The spells upon it, each with its last turn."""
    felt: tuple[int, ...] = saved("felt", ())
    """Those who have given themselves away to it since it was blinded."""
    braved: tuple[int, ...] = saved("braved", ())
    """The terrifying enemies that it has faced down."""
    holy: bool = saved("holy", False)
    """It bears the Holy Light."""
    raised_by: int = saved("raised_by", 0)
    risen: bool = saved("risen", False)
    """Its body has been made a Zombie."""
    assailants: tuple[int, ...] = saved("assailants", ())
    last_spell: str = saved("last_spell", "")
    breathless: int = saved("breathless", 0)
    """The last turn in which it cannot breathe."""

    passed_by: int = saved("passed_by", 0)
    """The friend who last changed places with it."""
    # The last turn in which each thing happened.
    passed: int = saved("passed", -9)
    assailed: int = saved("assailed", -1)
    shrugged: int = saved("shrugged", 0)
    kicked: int = saved("kicked", 0)
    struck: int = saved("struck", 0)
    cast: int = saved("cast", -1)
    busy: int = saved("busy", 0)
    """It healed, or was raised, and so does not attack."""

    @property
    def at_liberty(self) -> bool:
        """Whether it can use a skill or an item."""
        return not (self.asleep or self.holy or self.raised_by)


DungeoneerTable = Table[Combatant]


def ailing(figure: Combatant) -> bool:
    return figure.toughness < figure.full or bool(figure.poisoned_by)
