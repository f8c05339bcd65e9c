"""The stats of each kind of thing. Only a hero's and a monster's are the author's."""

from typing import Any, Literal

from designer.model.base import Frozen
from designer.rulebook.rulebook import stat

Attribute = Literal["strength", "will"]
ATTRIBUTES: tuple[Attribute, ...] = ("strength", "will")
Kin = Literal["human", "elf", "cat", "troll", "unknown"]
ItemKind = Literal["weapon", "talisman", "potion", "key"]
MOST = 999
_MOST_BANKED = 1_000_000
_NEITHER = "With both at 0, its scores are rolled in play, by our house default"


def _score(usual: int, title: str, about: str, least: int = 0, most: int = MOST) -> Any:
    return stat(usual, title, about, least, most)


class HeroStats(Frozen):
    kin: Kin = stat(
        "human", "Kin", "A cat has luck and a troll heals. An unknown hero is rolled at the doors"
    )
    life: int = _score(3, "Life", "A lost round costs one. At none, the game is over", 1)
    strength: int = _score(3, "Strength", "Added to the die in a fight of strength")
    will: int = _score(3, "Will", "Added to the die in a fight of will")
    luck: int = _score(0, "Luck", "Each point rerolls a die, or adds 1 to it, and is then gone")
    banked_strength: int = _score(0, "Strength banked", "From monsters slain so", 0, _MOST_BANKED)
    banked_will: int = _score(0, "Will banked", "From monsters slain so", 0, _MOST_BANKED)


class MonsterStats(Frozen):
    strength: int = _score(0, "Strength", f"0 if it cannot be fought with strength. {_NEITHER}")
    will: int = _score(0, "Will", f"0 if it cannot be fought with will. {_NEITHER}")

    @property
    def rolled(self) -> bool:
        return not (self.strength or self.will)


class CheckStats(Frozen):
    attribute: Attribute = stat("will", "Faced with")
    score: int = _score(2, "Score", "Added to its die. The hero must roll higher to pass")


class TrapStats(Frozen):
    attribute: Attribute = stat("strength", "Faced with")
    score: int = _score(3, "Score", "Added to its die. A hero who rolls lower is hurt")
    harm: int = _score(1, "Life lost", "By a hero who rolls lower", 1)


class DoorStats(Frozen):
    strength: int = _score(4, "Strength", "Added to its die against a hero who forces it")


class LockStats(Frozen):
    will: int = _score(3, "Will", "Added to its die against a hero who picks it")


class ItemStats(Frozen):
    kind: ItemKind = stat(
        "weapon",
        "Kind",
        "A weapon adds strength, a talisman will, a potion life. A key opens one lock",
    )
    bonus: int = _score(1, "Adds", "How much. A key has no use for it", 1)
