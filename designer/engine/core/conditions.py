"""A game's conditions, such as being poisoned, as the Overfiend sets and clears them."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Generic

from typing_extensions import TypeVar

from designer.engine.core.figure import F

T = TypeVar("T", default=Any)
"""The game's own `Table`."""


@dataclass(frozen=True)
class Condition(Generic[F, T]):
    """Neither `set` nor `clear` need log anything: the ruling does."""

    name: str
    """It follows “is”, as in “Poisoned”. Saved games hold it."""
    has: Callable[[F], object]
    clear: Callable[[T, F], None]
    set: Callable[[T, F], None] | None = None
    """Without one, only play brings it on."""
    suits: Callable[[T, F], object] = lambda table, figure: True
    """Whether it can be set on this figure now."""
    sways: bool = False
    """It decides which side the figure is on, so a ruling on that ends it."""


def switch(
    name: str,
    field: str,
    value: int = True,
    suits: Callable[[Any, Any], object] = lambda table, figure: True,
) -> Condition[Any, Any]:
    """One that is no more than a flag or a count on the figure."""
    return Condition(
        name,
        attrgetter(field),
        lambda table, figure: setattr(figure, field, type(value)()),
        lambda table, figure: setattr(figure, field, value),
        suits,
    )
