"""Submenus that are filled as they open, since naming a game or a sample means loading it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from designer.rulesets import rulebook, rulebooks
from designer.ui.desk import Desk
from designer.ui.files import Files, recent_files, sample, samples
from designer.ui.widgets import as_caption


def listing(parent: QMenu, title: str, fill: Callable[[QMenu], None]) -> QMenu:
    menu = parent.addMenu(title)

    def refill() -> None:
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    return menu


def list_games(choose: Callable[[str], object], desk: Desk | None, menu: QMenu) -> None:
    """With a desk, its dungeon's game is ticked."""
    for rules in rulebooks():
        action = menu.addAction(as_caption(rules.name), partial(choose, rules.id))
        if desk:
            action.setCheckable(True)
            action.setChecked(rules.id == desk.dungeon.rules)


def list_samples(files: Files, menu: QMenu) -> None:
    for path in samples():
        dungeon = sample(path)
        caption = as_caption(f"{dungeon.shown_title}\t{rulebook(dungeon.rules).name}")
        menu.addAction(caption, partial(files.open, path))


def list_recent(files: Files, menu: QMenu) -> None:
    for path in recent_files():
        menu.addAction(as_caption(path.name), partial(files.open, path))
    if menu.isEmpty():
        menu.addAction("None yet").setEnabled(False)
