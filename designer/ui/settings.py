"""What the app remembers about its user, and the folder in which it keeps it."""

from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from pydantic import Field, TypeAdapter, ValidationError
from PySide6.QtCore import QSettings

from designer.analysis.simulate.minutes import USUAL_PACE, NamedPace, Pace
from designer.content.folders import user_folder
from designer.rulebook.dice import RealDice

T = TypeVar("T")


@dataclass(frozen=True)
class Setting(Generic[T]):
    """Stored as JSON, because an INI file forgets types. A damaged one goes back to its default."""

    key: str
    kind: type[T]
    default: T

    def get(self) -> T:
        try:
            return TypeAdapter(self.kind).validate_json(str(_store().value(self.key, "")))
        except ValidationError:
            return self.default

    def set(self, value: T) -> None:
        _store().setValue(self.key, TypeAdapter(self.kind).dump_json(value).decode())


def _store() -> QSettings:
    return QSettings(str(user_folder() / "settings.ini"), QSettings.Format.IniFormat)


STARTED_BEFORE = Setting("started_before", bool, False)
LIGHT = Setting("light", bool, False)
WHEEL_ZOOMS = Setting("wheel_zooms", bool, True)
GEOMETRY = Setting("geometry", str, "")
PANEL_WIDTHS = Setting("panel_widths", tuple[int, int], (236, 296))
PROBLEMS_LISTED = Setting("problems_listed", bool, False)
RECENT_FILES = Setting("recent_files", tuple[str, ...], ())
PAPER = Setting("paper", str, "")
SQUARE = Setting("square", str, "")
MARGIN = Setting("margin", int, 0)
INK_SAVER = Setting("ink_saver", bool, False)
SPEED = Setting("speed", str, "Normal")
REAL_DICE = Setting("real_dice", RealDice, RealDice.NONE)
_Factor = Annotated[float, Field(ge=0.1, le=10)]
PACE: Setting[Pace] = Setting("pace", NamedPace | _Factor, USUAL_PACE)  # type: ignore[arg-type]
OWN_PACE: Setting[float | None] = Setting("own_pace", _Factor, None)
"""That of the latest evening that was played by hand."""
