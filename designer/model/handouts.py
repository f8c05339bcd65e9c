"""A handout: something that the players find, and are given to hold."""

from typing import Literal

from pydantic import Field

from designer.model.base import Frozen, Id, Name, Prose, shown


class Handout(Frozen):
    id: Id
    kind: Literal["letter", "riddle", "picture", "map"] = Field(default="letter", title="Kind")
    title: Name = Field(default="", title="Title")
    text: Prose = Field(default="", title="Text", json_schema_extra=shown(editor="prose"))
