"""The commands of the menu bar, read from the bar itself so that a new one cannot be missed."""

from typing import NamedTuple

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu


class Command(NamedTuple):
    """A submenu that is filled as it opens, such as that of the samples, is one command."""

    path: tuple[tuple[QMenu, QAction], ...]
    """What to click, and where, from the bar down."""
    listing: QMenu | None

    @property
    def chosen(self):
        return (self.listing or self.path[-1][1]).triggered

    def is_enabled(self):
        for menu, _ in self.path[1:]:
            menu.aboutToShow.emit()
        return all(action.isEnabled() for _, action in self.path)


def commands(menu, path=()):
    """By names such as "File ▸ Save as". Call it before any menu has been opened."""
    found, submenus = {}, {each.menuAction(): each for each in menu.findChildren(QMenu)}
    for action in menu.actions():
        here, inner = (*path, (menu, action)), submenus.get(action)
        if inner and inner.actions():
            found |= commands(inner, here)
        elif not action.isSeparator():
            name = " ▸ ".join(each.text().replace("&", "").rstrip("…") for _, each in here)
            found[name] = Command(here, inner)
    return found
