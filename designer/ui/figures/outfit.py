"""What the figure maker changes, and whom it is changing."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass

from designer.content.figures.pieces import faults
from designer.drawing.figures.appearance import Appearance, appearance, chosen_icon
from designer.drawing.tokens import Token
from designer.model.entries import Entry
from designer.model.party import Member
from designer.model.recipe import Recipe
from designer.model.things import Monster
from designer.text import capitalised, listed


@dataclass(frozen=True)
class Outfit:
    """All that the user has chosen for a figure. An empty one leaves it as usual."""

    figure: Recipe | None = None
    png: bytes | None = None
    icon: str = ""
    """Only a library entry has one."""

    @property
    def pictures(self) -> dict[str, bytes]:
        return {hashlib.sha256(self.png).hexdigest(): self.png} if self.png else {}

    @property
    def fields(self) -> dict[str, object]:
        """As an entry, a monster or a member holds it."""
        return {"figure": self.figure, "picture": next(iter(self.pictures), "")}


@dataclass(frozen=True)
class Sitter:
    """Whoever the figure is for."""

    name: str
    token: Token
    """With its usual appearance."""
    outfit: Outfit

    @staticmethod
    def of(
        entry: Entry, pictures: Mapping[str, bytes], who: Monster | Member | None = None
    ) -> "Sitter":
        plain = {"figure": None, "picture": ""}
        if who:
            token = Token.of(entry, pictures, who.model_copy(update=plain)).as_of_its_kind()
            return Sitter(
                who.name or entry.name, token, Outfit(who.figure, pictures.get(who.picture))
            )
        usual = appearance(entry.but(**plain, icon=""), {})
        token = Token(usual, not entry.is_monster, peace="neutral" * entry.harmless)
        outfit = Outfit(entry.figure, pictures.get(entry.picture), chosen_icon(entry))
        return Sitter(entry.name, token, outfit)

    @property
    def appearance(self) -> Appearance:
        usual, outfit = self.token.appearance, self.outfit
        if outfit == Outfit():
            return usual
        return Appearance(outfit.figure or usual.recipe, outfit.png, outfit.icon)

    @property
    def trouble(self) -> str:
        """A sentence or two, if its recipe names what cannot be drawn."""
        if not (unknown := faults(self.appearance.recipe)):
            return ""
        return (
            f"{capitalised(listed(unknown))}, so the figure is drawn plainer. "
            "The name is kept until you choose something in its place."
        )
