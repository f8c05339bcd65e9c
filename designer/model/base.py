"""The base of every document, and the field types that they share.

A field with a title appears in the inspector. `shown` adds the few hints that a type cannot give.
"""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field

from designer.model.limits import MAX_COORDINATE, MAX_FOOTPRINT, MAX_NAME, MAX_PROSE


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def but(self, **changes: object) -> Self:
        """A checked copy that shares everything it does not change."""
        return self.model_validate({**self.__dict__, **changes})


def shown(
    *, editor: str = "", when: str = "", ours: bool = False, fixed: bool = False
) -> dict[str, Any]:
    """Hints for a form: a custom editor, a property that must be true, a house default, and a
    mapping whose rows are neither added nor removed."""
    hints = {"editor": editor, "when": when, "ours": ours, "fixed": fixed}
    return {key: hint for key, hint in hints.items() if hint}


Coordinate = Annotated[int, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Position = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE + 1)]
Side = Annotated[int, Field(ge=1, le=MAX_FOOTPRINT)]
Id = Annotated[int, Field(ge=1, le=2**31)]
Name = Annotated[str, Field(max_length=MAX_NAME)]
Prose = Annotated[str, Field(max_length=MAX_PROSE)]
"""Text that may hold the marks of `markup`."""
