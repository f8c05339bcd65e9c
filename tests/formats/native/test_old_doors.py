import json

import pytest

from designer.editing import edges
from designer.formats.native.dungeon_file import dungeon_bytes, read_native
from designer.model.grid import Edge
from designer.model.things import Door
from designer.rulesets import GAMES, catalogue
from tests.editing.plots import LEVEL, rooms


@pytest.mark.parametrize("rules", GAMES)
def test_a_portcullis_of_format_1_keeps_the_stats_of_an_ordinary_door(rules):
    dungeon, site = rooms((0, 0, 3, 3), (3, 0, 6, 3)), edges.DoorSite(Edge(3, 1, "west"))
    dungeon, new = edges.add_door(dungeon, LEVEL, site, style="portcullis", locked=True)
    file = json.loads(dungeon_bytes(dungeon.but(rules=rules)))
    opened = read_native(file | {"format": 1}, "old.dungeon")
    ((_, old),), stats = opened.all(Door), catalogue(opened).stats
    assert stats(old, "door") == stats(new.but(style="plain"), "door") != stats(new, "door")
