"""A handout: something that the players find, and are given to hold."""

from typing import Annotated, Literal

from pydantic import Field

from designer.model.base import Frozen, Id, Name, Prose, shown
from designer.model.grid import Box
from designer.model.limits import MAX_PIECE_SIDE
from designer.model.placed import Place

HandoutKind = Literal["letter", "riddle", "picture", "map"]
_Side = Annotated[int, Field(ge=1, le=MAX_PIECE_SIDE)]


class Handout(Frozen):
    """All its words are for the players."""

    id: Id
    kind: HandoutKind = Field(default="letter", title="Kind")
    title: Name = Field(default="", title="Title")
    text: Prose = Field(
        default="",
        title="Text",
        description="Just as the players will read it",
        json_schema_extra=shown(editor="prose"),
    )
    picture: Name = ""
    place: Place | None = None
    """The north-west square of the area that a piece of map shows."""
    size: tuple[_Side, _Side] = (1, 1)
    secrets: tuple[Id, ...] = ()
    """The secret and hidden things that a piece of map gives away."""
    cross: Place | None = None
    """The spot that an X marks."""

    @property
    def box(self) -> Box | None:
        """The area that it shows, if it is a piece of map."""
        return Box.at(self.place.at, self.size) if self.place and self.kind == "map" else None

    @property
    def noun(self) -> str:
        return "piece of map" if self.kind == "map" else self.kind

    @property
    def label(self) -> str:
        """For a list of handouts."""
        return self.title.strip() or f"A {self.noun}"

    @property
    def name(self) -> str:
        """As in a list of finds: the letter “To my brother”, or a letter."""
        title = self.title.strip()
        return f"the {self.noun} “{title}”" if title else f"a {self.noun}"
