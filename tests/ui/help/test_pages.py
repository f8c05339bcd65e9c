import re
from pathlib import Path

import pytest

from designer.ui.help.manual import CONTENTS, Manual, Page, Spot
from tests.ui.design.user import User

ROOT = Path(__file__).parents[3]
MANUAL = Manual(ROOT / "docs")
README = Page("README.md", (ROOT / "README.md").read_text(encoding="utf-8"))
SPOTS = {section.spot for page in MANUAL.pages.values() for section in page.sections}


def leads_somewhere(spot):
    return spot in SPOTS if spot.anchor else (MANUAL.folder / spot.page).is_file()


def links(page):
    parts = (part for token in page.tokens for part in token.children or ())
    links = filter(None, (part.attrGet("href") or part.attrGet("src") for part in parts))
    return [link for link in links if not link.startswith("https://")]


@pytest.mark.parametrize("name", MANUAL.pages)
def test_every_link_and_picture_is_there(name):
    spots = map(Spot(name).following, links(MANUAL.pages[name]))
    assert [spot for spot in spots if not leads_somewhere(spot)] == []


def test_the_contents_and_the_readme_lead_to_every_page():
    pages = MANUAL.pages.keys() - {CONTENTS}
    assert {name for chapter in MANUAL.chapters().values() for name in chapter} == pages
    inside = [link for link in links(README) if link.startswith("docs/")]
    outside = [MANUAL.folder.parent / link for link in links(README) if link not in inside]
    assert [file for file in outside if not file.is_file()] == []
    spots = [Spot("").following(link.removeprefix("docs/")) for link in inside]
    assert [spot for spot in spots if not leads_somewhere(spot)] == []
    assert pages <= {spot.page for spot in spots}


def menu_paths(menu, above=()):
    for action in menu.actions():
        path = (*above, action.text().replace("&", "").rstrip("…"))
        yield " ▸ ".join(path)
        if inner := action.menu():
            inner.aboutToShow.emit()
            yield from menu_paths(inner, path)


def test_every_menu_path_is_in_the_menus(qtbot, monkeypatch):
    user = User(qtbot, monkeypatch)
    real = set(menu_paths(user.window.menuBar()))
    user.leave()
    text = " ".join(" ".join(f.read_text("utf-8").split()) for f in MANUAL.folder.rglob("*.md"))
    named = {path.rstrip("…") for path in re.findall(r"\*\*(\w+ ▸ [^*]+)\*\*", text)}
    assert len(named) > 15 and named - real == set()
