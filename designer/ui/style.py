"""The colours, type and icons of the window, in dark and light.

Widgets pick a style with the properties `surface` and `tone`: see `resources/window.qss`.
Code that paints for itself should ask `chrome()` each time it paints.
"""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from string import Template
from typing import Literal

from PySide6.QtCore import QTemporaryDir
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QWidget

from designer.content.folders import data_folder
from designer.content.fonts import interface_file
from designer.drawing.qt_painter import load_serif
from designer.ui.glyphs import Glyph

Scheme = Literal["dark", "light"]


@dataclass(frozen=True)
class Chrome:
    window: str
    panel: str
    card: str
    button: str
    hover: str
    segment: str
    field: str
    rule: str
    text: str
    muted: str
    faint: str
    accent: str
    """For writing and thin lines. `accent_fill` is for areas, with `on_accent` written on them."""
    accent_fill: str
    accent_wash: str
    on_accent: str
    danger: str
    hero: str
    monster: str
    character: str


def scheme() -> Scheme:
    app = QApplication.instance()
    return "light" if app and app.property("scheme") == "light" else "dark"


def chrome() -> Chrome:
    return _chromes()[scheme()]


def apply_style(name: Scheme = "dark") -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    if app.property("scheme") == name:
        return
    if app.property("scheme") is None:
        app.setStyle("Fusion")
        app.setFont(font())
    app.setProperty("scheme", name)
    app.setPalette(_palette(chrome()))
    sheet = Template((data_folder("resources") / "window.qss").read_text(encoding="utf-8"))
    faces = {"serif": load_serif(), "sans": _interface_family()}
    _set_sheet(app, sheet.substitute(asdict(chrome()), **faces, **_marks(name)))
    for widget in app.allWidgets():
        if isinstance(widget, QAbstractButton) and (given := widget.property("icon_from")):
            set_icon(widget, *given)
        elif isinstance(widget, QLineEdit) and (glyph := widget.property("icon_from")):
            widget.actions()[0].setIcon(icon(glyph))


@contextmanager
def styled_afterwards() -> Iterator[None]:
    """For building a whole window. Under a style sheet, Qt styles a widget afresh each time that it
    or anything round it gets a parent, which is most of the cost. Measure nothing in here.
    """
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    sheet = app.styleSheet()
    _set_sheet(app, "")
    try:
        yield
    finally:
        _set_sheet(app, sheet)


def _set_sheet(app: QApplication, sheet: str) -> None:
    """A new sheet brings back the fonts that Windows and macOS have for menus, lists and so on."""
    app.setStyleSheet(sheet)
    if app.font("QMenu") != app.font():  # type: ignore[call-overload]
        app.setFont(font())


def font(pixels: int = 13, weight: QFont.Weight = QFont.Weight.Normal) -> QFont:
    face = QFont(_interface_family())
    face.setPixelSize(pixels)
    face.setWeight(weight)
    face.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return face


def icon(name: str, colour: str = "muted", checked: str = "accent") -> QIcon:
    """A QtAwesome icon such as `mdi6.door`. The colours are names from `Chrome`."""
    return QIcon(Glyph(name, *(getattr(chrome(), shade) for shade in (colour, checked, "faint"))))


def set_icon(
    button: QAbstractButton, name: str, colour: str = "muted", checked: str = "accent"
) -> None:
    """An icon that follows a change between dark and light."""
    button.setProperty("icon_from", [name, colour, checked])
    drawn = icon(name, colour, checked)
    if button.property("repainted_often"):
        # Otherwise every paint calls into Python.
        drawn = QIcon(drawn.pixmap(button.iconSize(), 2))
    button.setIcon(drawn)


def restyle(widget: QWidget, **properties: object) -> None:
    """Set properties that the style sheet looks at, on a widget that may be showing."""
    if any((widget.property(key) or False) != value for key, value in properties.items()):
        for key, value in properties.items():
            widget.setProperty(key, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


@cache
def _chromes() -> dict[str, Chrome]:
    text = (data_folder("resources") / "chrome.toml").read_text(encoding="utf-8")
    return {name: Chrome(**colours) for name, colours in tomllib.loads(text).items()}


@cache
def _interface_family() -> str:
    """Loaded by its file's name, a variable font would have just one weight on Linux."""
    loaded = QFontDatabase.addApplicationFontFromData(interface_file().read_bytes())
    return next(iter(QFontDatabase.applicationFontFamilies(loaded)), "sans-serif")


@cache
def _scratch() -> QTemporaryDir:
    return QTemporaryDir()


def _marks(name: Scheme) -> dict[str, str]:
    """A style sheet takes its arrows and ticks only from files."""
    marks = {
        "up": ("chevron-up", "muted"),
        "down": ("chevron-down", "muted"),
        "right": ("chevron-right", "muted"),
        "tick": ("check-bold", "on_accent"),
        "tick_text": ("check-bold", "text"),
        "dash": ("minus", "text"),
        "back": ("arrow-left", "text"),
        "forward": ("arrow-right", "text"),
        "parent": ("arrow-up", "text"),
        "new_folder": ("folder-plus-outline", "text"),
        "names": ("view-list-outline", "text"),
        "details": ("table", "text"),
    }
    files = {mark: Path(_scratch().filePath(f"{name}-{mark}.png")).as_posix() for mark in marks}
    for mark, (glyph, colour) in marks.items():
        icon(f"mdi6.{glyph}", colour).pixmap(32, 32).save(files[mark])
    return files


def _palette(colours: Chrome) -> QPalette:
    role, palette = QPalette.ColorRole, QPalette(QColor(colours.button), QColor(colours.panel))
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), colours.text),
        ((role.Base, role.AlternateBase), colours.field),
        ((role.Highlight,), colours.accent_wash),
        ((role.HighlightedText,), colours.text),
        ((role.PlaceholderText,), colours.muted),
        ((role.Link,), colours.accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    return palette
