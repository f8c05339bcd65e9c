"""Everything besides the level that decides how it is drawn."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from designer.content.themes import Theme, theme
from designer.drawing.tokens import Token
from designer.model.dungeon import Dungeon
from designer.model.things import Monster
from designer.rulebook.catalogue import Catalogue
from designer.rulesets import catalogue


@dataclass(frozen=True)
class Look:
    theme: Theme
    catalogue: Catalogue = field(compare=False)
    pictures: Mapping[str, bytes] = field(compare=False)
    monsters: bool = True
    """Off when the caller draws the figures itself, as Play mode does."""
    grid: bool = True

    @staticmethod
    def of(dungeon: Dungeon, *, printed: bool = False, monsters: bool = True) -> "Look":
        colours = theme(dungeon.theme)
        colours = colours.for_print() if printed else colours
        return Look(colours, catalogue(dungeon), dungeon.pictures, monsters, dungeon.grid)

    def matches(self, other: "Look") -> bool:
        """Whether a thing that both can draw comes out the same in both."""
        if self != other or self.catalogue.rules.id != other.catalogue.rules.id:
            return False
        if self.catalogue is other.catalogue:
            return True
        library = other.catalogue.library
        mine = self.catalogue.library.of("monster")
        return all(library.get("monster", entry.id) in (entry, None) for entry in mine)

    def token(self, monster: Monster) -> Token:
        return Token.of(self.catalogue.entry(monster, "monster"), self.pictures, monster)
