import re
from pathlib import Path

from designer.formats import open_dungeon
from designer.model.things import Monster

DOCS = Path(__file__).parents[2] / "docs"


def test_the_manuals_examples_open(tmp_path):
    sketches = (DOCS / "designing/importing.md").read_text(encoding="utf-8")
    native = (DOCS / "formats.md").read_text(encoding="utf-8").split("## `.party` files")[0]
    found = []
    for example in re.findall(r"```\w*\n(.*?)```", sketches + native, re.DOTALL):
        (tmp_path / "example").write_text(example, encoding="utf-8")
        dungeon = open_dungeon(tmp_path / "example")
        found.append((dungeon.title, len(list(dungeon.all(Monster)))))
    assert found == [("The Miller's Cellar", 2), ("", 1), ("Two Cells", 1)]
