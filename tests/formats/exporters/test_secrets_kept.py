"""Whatever the players can neither reach nor see makes no difference to anything that they get."""

from itertools import count, product
from random import Random

import pytest

from designer.cli import main
from designer.drawing.svg_painter import svg_bytes
from designer.formats import save_dungeon
from designer.formats.importers.picture import read_scan
from designer.geometry.cuts import with_curve
from designer.geometry.known import PlayersMap
from designer.model.backdrop import Backdrop
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry, Profile
from designer.model.events import Event
from designer.model.goals import Goal
from designer.model.grid import Box, Edge, beside
from designer.model.level import Level
from designer.model.placed import Place
from designer.model.terrain import Circle, Terrain, Wall
from designer.model.things import Chest, Door, Entrance, Label, Monster, Prop, Room, Stairs, Trap
from designer.printing import Settings
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.true_scale import fine_look
from designer.printing.maps import room_tiles
from designer.printing.pdf import as_pdf, lay_out
from tests.formats.maps import picture

pytestmark = pytest.mark.usefixtures("qapp")

GROUNDS = [Terrain.FLOOR] * 4 + [Terrain.WATER, Terrain.ROUGH_FLOOR]
CELLS = list(Box(-1, -1, 3, 2).squares())
"""Each is 3 squares by 3, and holds a room or rock."""


class Maps:
    """`public` draws all that the players can know, and `private` all the rest."""

    def __init__(self, seed, variant):
        self.public, self.private = Random(seed), Random(f"{seed} {variant}")
        self.serial, self.numbers = count(1), count(1)

    def id(self):
        """With gaps, where secrets might have been made in between."""
        return next(self.serial) * 10 + self.private.randrange(10)

    def room(self, at, **fields):
        number = next(self.numbers) * 3 + self.private.randrange(3)
        return Room(id=self.id(), at=at, number=number, name=self.word(), **fields)

    def word(self):
        return f"Secret {self.private.randrange(10**6)}"

    def dungeon(self):
        public, private = self.public, self.private
        top, low = self.id(), self.id()
        vaults = [self.id() for _ in range(private.randrange(3))]
        landing = Place(level=private.choice(vaults or [low]), at=(0, 0))
        levels = [
            self.known_level(
                top, landing, Entrance(id=self.id(), at=(0, 0)), Place(level=low, at=(0, 0))
            ),
            self.known_level(low, landing),
        ]
        for vault in vaults:
            level = Level(id=vault, name=self.word())
            level = self.secret_cell(level, (0, 0), Place(level=top, at=(0, 0)))
            levels.insert(private.randrange(len(levels) + 1), level)
        scan = read_scan(picture(size=(private.randrange(4, 40), 4)), "")
        if public.random() < 0.5:
            backdrop = Backdrop(picture=scan.name, centre=(0, 0), size=(40, 40))
            levels = [
                level.but(backdrop=backdrop) if level.id == top else level for level in levels
            ]
        own = {"rules": "dungeoneer", "about": self.word(), "picture": scan.name}
        return Dungeon(
            title="Two floors",
            levels=levels,
            next_id=self.id(),
            goals=[Goal(kind="reach", target=self.id())],
            dismissed=(self.word(),),
            party=("own-bard",),
            entries=(
                Entry(rules="dungeoneer", role="hero", id="own-bard", name="Bard"),
                Entry(role="monster", id="own-lurker", name=self.word(), **own),
            ),
            pictures={scan.name: scan.png},
        )

    def known_level(self, level_id, landing, entrance=None, below=None):
        public, private = self.public, self.private
        cells, doors = [(0, 0)], {}
        while len(cells) < 4:
            near = public.choice(cells)
            if (cell := public.choice(beside(near))) in CELLS and cell not in cells:
                cells.append(cell)
                doors[border(near, cell)[1]] = public.choice(["plain", "arch", "portcullis"])
        terrain = {at: public.choice(GROUNDS) for cell in cells for at in squares(cell)}
        rims = {e: Wall.THIN for c in cells for n in beside(c) for e in border(c, n)}
        level = Level(id=level_id, name="Known").changed(terrain=terrain, walls=rims)
        for cell in CELLS:
            if cell not in cells and private.random() < 0.7:
                level = self.secret_cell(level, cell, landing)
        things = [entrance] if entrance else []
        things += [Stairs(id=self.id(), at=(2, 0), leads_to=below)] if below else []
        for edge, style in doors.items():
            guards = {"locked": private.random() < 0.5, "trapped": private.random() < 0.5}
            guards["sealed"] = not guards["locked"] and private.random() < 0.5
            things.append(Door(id=self.id(), at=edge[:2], side=edge.side, style=style, **guards))
        # One in the middle of the map, so that its picture always has a secret in it.
        things.append(Stairs(id=self.id(), at=(0, 1), hidden=True, leads_to=landing))
        for cell, near in [(one, other) for one in cells for other in beside(one)]:
            window, middle, _ = border(cell, near)
            if public.random() < 0.3:
                behind = {at: Terrain.FLOOR for at in window.squares if at not in terrain}
                level = level.changed(terrain=behind, walls={window: Wall.WINDOW})
            taken = middle in doors or any(t.type == "door" and t.edge == middle for t in things)
            secret = Door(id=self.id(), at=middle[:2], side=middle.side, secret=True)
            things += [secret] if private.random() < 0.6 and not taken else []
        for cell in cells:
            spots = squares(cell)
            things += [
                self.room(spots[4]),
                Chest(id=self.id(), at=public.choice(spots), notes=self.word()),
                Prop(id=self.id(), at=public.choice(spots), kind="pillar", tall=True),
                Chest(id=self.id(), at=private.choice(spots), hidden=True),
                Label(id=self.id(), at=private.choice(spots), text=self.word(), hidden=True),
                Trap(id=self.id(), at=private.choice(spots), pit=True, leads_to=landing),
                self.monster(private.choice(spots)),
                self.monster(private.choice(spots)).but(stance="reserve"),
                self.lever(public.choice(spots), things),
                self.event(private.choice(spots), things),
            ]
        return level.changed(put=things)

    def event(self, at, things):
        result = {"do": "open", "target": self.private.choice(things).id}
        return Event(id=self.id(), at=at, name=self.word(), action=self.word(), success=[result])

    def lever(self, at, things):
        """One that works cannot be told from one that is only furniture."""
        event = self.event(at, things).but(prop="lever")
        return self.private.choice([event, Prop(id=event.id, at=at, kind="lever")])

    def secret_cell(self, level, cell, landing):
        """Open to its secret neighbours, or joined to nothing at all."""
        private, spots = self.private, squares(cell)
        things = [
            self.room(spots[4]),
            Chest(id=self.id(), at=private.choice(spots)),
            Label(id=self.id(), at=spots[4], text=self.word()),
            Stairs(id=self.id(), at=spots[4], leads_to=landing),
            self.monster(private.choice(spots)),
        ]
        terrain = {at: private.choice(GROUNDS) for at in spots}
        level = level.changed(terrain=terrain, put=things)
        if private.random() < 0.3:
            # A curve may not move a wall that the players see, so it is kept to the secret squares.
            alone = with_curve(Level(id=1).changed(terrain=terrain), Circle(at=spots[0], across=3))
            level = level.changed(cuts={at: alone.cut(at) for at in spots})
        return level

    def monster(self, at):
        profiles = {"dungeoneer": {"monster": Profile(entry="own-lurker")}}
        return Monster(id=self.id(), at=at, name=self.word(), profiles=profiles)


def squares(cell):
    return list(Box.at((3 * cell[0], 3 * cell[1]), (3, 3)).squares())


def border(cell, near):
    """The three edges between two cells."""
    pairs = product(squares(cell), squares(near))
    return sorted(Edge.between(a, b) for a, b in pairs if b in beside(a))


def exported(dungeon, folder, *arguments):
    folder.mkdir(exist_ok=True)
    save_dungeon(dungeon, source := folder / "whole.dungeon")
    target = folder / arguments[0]
    assert main(["export", str(source), "-o", str(target), *arguments[1:]]) == 0
    return target.read_bytes()


def outputs(dungeon, folder):
    lower = max(n for n, level in enumerate(dungeon.levels, 1) if level.name == "Known")
    made = {"file": exported(dungeon, folder, "map.dungeon", "--players")}
    for name, level in product(("map.svg", "map.png", "map.dd2vtt"), ([], ["--level", str(lower)])):
        made[name, bool(level)] = exported(
            dungeon, folder, name, "--players", "--pixels", "9", *level
        )
    made["pdf"] = as_pdf(lay_out(dungeon, Settings(("players-map", "battle-map"))))[0]
    booklet = Booklet(dungeon, Settings(("room-tiles",)))
    tiles = [tile for level in dungeon.levels for tile in room_tiles._pieces(booklet, level)]
    drawn = (room_tiles._tile(booklet, t, fine_look(booklet)) for t in tiles if not t.piece.secret)
    made["tiles"] = [svg_bytes(items, Box(-5, -5, 11, 8), 9, "#FFFFFF", "") for items in drawn]
    return made


@pytest.mark.parametrize("seed", range(8))
def test_every_output_for_the_players_is_the_same_whatever_the_secrets(seed, tmp_path, monkeypatch):
    monkeypatch.setattr("reportlab.rl_config.invariant", 1)
    one, other = (Maps(seed, variant).dungeon() for variant in "ab")
    first, second = outputs(one, tmp_path / "a"), outputs(other, tmp_path / "b")
    assert [name for name in first if first[name] != second[name]] == []
    assert [len(seen) for seen in PlayersMap(one).seen.values() if seen] == [36, 36]
    assert b"Secret" not in first["file"] and b"Bard" in first["file"]
    assert exported(one, tmp_path, "all.svg") != exported(other, tmp_path, "all.svg")
