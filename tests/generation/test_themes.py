"""Theme files, as a user writes them."""

import re

import pytest

from designer.content.folders import data_folder
from designer.generation.adventure import Recipe, generate
from designer.generation.themes import own_themes_folder, theme_called, theme_files
from designer.model.errors import BadFile, Refusal

PAGE = (data_folder("docs") / "adventures" / "themes.md").read_text(encoding="utf-8")
BAKERY = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]
BEATS = {"opening", "fight", "lieutenant", "talk", "quiet", "feat", "setback", "finale", "reward"}


@pytest.fixture(autouse=True)
def _home(tmp_path, monkeypatch):
    monkeypatch.setenv("OVERFIEND_HOME", str(tmp_path))


def save(text, encoding="utf-8"):
    own_themes_folder().mkdir(exist_ok=True)
    (own_themes_folder() / "Bakery.toml").write_bytes(text.encode(encoding))


def test_there_are_eight_or_more_and_each_has_every_goal_and_wanderers():
    themes = [theme_called(name) for name in theme_files()]
    assert len(themes) >= 8
    for theme in themes:
        assert {plot.goal for plot in theme.plots} == {"rescue", "recover", "stop", "escape"}
        assert theme.wanderers
        assert {beat for room in theme.rooms for beat in room.beats} >= BEATS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_manual_s_example_makes_an_adventure(encoding):
    save(BAKERY.replace("\n", "\r\n"), encoding)
    dungeon = generate(Recipe(1, rooms=7, theme="bakery")).dungeon
    assert dungeon.title == "The Missing Recipe Book"


def test_a_name_is_enough():
    save('name = "Bare"')
    assert generate(Recipe(1, rooms=5, theme="bakery")).dungeon.introduction


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"Recipe Book"', "“Recipe Book”", "straight quotes"),
        ("{a snack}", "{a snak}", "Did you mean “snack”?"),
        ("{Crumble|Mouldy}", "{Crumble|Mouldy", "no } after it"),
        ("2-3 sacks", "2-3 socks", "no prop called “socks”"),
        ("sacks corners", "sacks ceiling", "must be 'centre'"),
        ('"fight", "quiet"', '"fight", "nap"', "must be 'opening'"),
        ("kinds = ", "kind = ", "not a known field"),
        ('"grey doughnut"', '"grey {snack}"', "leads back to itself"),
        ('[[plots]]\ngoal = "recover"', '[[plots]]\ngoal = "rescue"', "needs a “captive”"),
    ],
)
def test_a_mistake_is_named_with_its_line(old, new, cause):
    save(BAKERY.replace(old, new))
    with pytest.raises(BadFile, match=re.escape(cause)) as refused:
        theme_called("bakery")
    assert refused.value.place == f"line {BAKERY[: BAKERY.index(old)].count(chr(10)) + 1}"


def test_a_broken_theme_spoils_no_other():
    save("name = ")
    assert generate(Recipe(1, rooms=3)).dungeon.title
    with pytest.raises(Refusal, match=r"Choose from .*warren, bakery"):
        theme_called("bakehouse")
