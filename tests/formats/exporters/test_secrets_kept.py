"""Whatever the players can neither reach nor see makes no difference to anything that they get."""

from io import BytesIO
from itertools import count, product
from random import Random
from typing import get_args

import pytest
from PIL import Image

from designer.cli import main
from designer.drawing.level_scene import map_area
from designer.drawing.svg_painter import svg_bytes
from designer.editing.props import new_prop
from designer.formats import save_dungeon
from designer.formats.exporters.foundry.picture import pictured
from designer.formats.importers.picture import read_scan
from designer.geometry.cuts import with_curve
from designer.geometry.known import PlayersMap
from designer.model.backdrop import Backdrop
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry, Profile
from designer.model.events import Allegiance, Condition, Event, Ground, Result, Riddle, Verb, When
from designer.model.goals import Endings, Goal, GoalKind
from designer.model.grid import Box, Edge, beside
from designer.model.handouts import Handout, HandoutKind
from designer.model.level import Level
from designer.model.placed import Place
from designer.model.terrain import Circle, Terrain, Wall
from designer.model.things import (
    Attitude,
    Chest,
    Door,
    Entrance,
    Label,
    Monster,
    Morale,
    Prop,
    Room,
    Stairs,
    Stance,
    Trap,
    Treasure,
)
from designer.printing import Settings
from designer.printing.handouts.finds import sheets_of
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.true_scale import fine_look
from designer.printing.maps import room_tiles
from designer.printing.pdf import as_pdf, lay_out
from tests.formats.maps import picture

pytestmark = pytest.mark.usefixtures("qapp")

GROUNDS = [Terrain.FLOOR] * 4 + [Terrain.WATER, Terrain.ROUGH_FLOOR]
CELLS = list(Box(-1, -1, 3, 2).squares())
"""Each is 3 squares by 3, and holds a room or rock."""
FOUND = 3
"""The handouts that the party has, whose ids come before all others."""


class Maps:
    """`public` draws all that the players can know, and `private` all the rest."""

    def __init__(self, seed, variant):
        self.public, self.private = Random(seed), Random(f"{seed} {variant}")
        self.serial, self.numbers, self.ids = count(1), count(1), []

    def id(self):
        """With gaps, where secrets might have been made in between."""
        self.ids.append(next(self.serial) * 10 + self.private.randrange(10))
        return self.ids[-1]

    def room(self, at, **fields):
        number = next(self.numbers) * 3 + self.private.randrange(3)
        return Room(id=self.id(), at=at, number=number, name=self.word(), **fields)

    def word(self):
        return f"Secret {self.private.randrange(10**6)}"

    def any_of(self, choices):
        return self.private.choice(get_args(choices))

    def any_id(self):
        """Of something open, something secret, or nothing at all."""
        return self.private.choice(self.ids)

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
        handouts = self.handouts(top, scan.name)
        return Dungeon(
            title="Two floors",
            author="A. Parent",
            levels=levels,
            background=self.word(),
            goals=[self.goal(optional=n > 0) for n in range(private.randint(1, 3))],
            endings=Endings(victory=self.word(), retreat=self.word(), wipe=self.word()),
            handouts=handouts,
            next_id=self.id() + 1,
            dismissed=(self.word(),),
            origin={"theme": self.word(), "texts": (private.randrange(999),), "surprise": True},
            party=("own-bard",),
            entries=(
                Entry(rules="dungeoneer", role="hero", id="own-bard", name="Bard"),
                Entry(role="monster", id="own-lurker", name=self.word(), **own),
            ),
            pictures={scan.name: scan.png},
        )

    def goal(self, optional):
        texts = {name: self.word() for name in ("words", "key", "met_text", "missed_text")}
        aims = {"target": self.any_id(), "to": self.any_id()}
        return Goal(id=self.id(), kind=self.any_of(GoalKind), optional=optional, **texts, **aims)

    def handouts(self, top, picture):
        """Those that have been found, shuffled in with others."""
        area = {"place": Place(level=top, at=(-3, -3)), "size": (12, 9)}
        found = [
            Handout(id=1, kind="letter", title="Dear all", text="Come soon."),
            Handout(id=2, kind="riddle", text="What is it?"),
            Handout(id=3, kind="map", cross=Place(level=top, at=(1, 1)), **area),
        ]
        others = [
            Handout(
                id=self.private.choice((4, 5)) + 2 * n,
                kind=self.any_of(HandoutKind),
                title=self.word(),
                text=self.word(),
                picture=picture,
                secrets=self.private.sample(self.ids, 20),
                **area,
            )
            for n in range(self.private.randint(1, 3))
        ]
        return self.private.sample(found + others, len(found + others))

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
                Chest(
                    id=self.id(), at=public.choice(spots), notes=self.word(), treasure=self.loot()
                ),
                Prop(id=self.id(), at=public.choice(spots), kind="pillar", tall=True),
                Chest(id=self.id(), at=private.choice(spots), hidden=True),
                Label(id=self.id(), at=private.choice(spots), text=self.word(), hidden=True),
                Trap(id=self.id(), at=private.choice(spots), pit=True, leads_to=landing),
                self.monster(private.choice(spots)),
                self.monster(private.choice(spots)).but(stance="reserve"),
                self.lever(public.choice(spots), public.choice(["lever", "statue", "well"])),
                *(self.event(private.choice(spots)) for _ in range(private.randrange(3))),
            ]
        return level.changed(put=things)

    def loot(self):
        return Treasure(keys=[self.word()], handouts=[self.private.randint(1, 9)])

    def links(self):
        handout, gold = self.private.randint(1, 9), self.private.randrange(99)
        return {"target": self.any_id(), "key": self.word(), "handout": handout, "gold": gold}

    def condition(self):
        return Condition(
            kind=self.any_of(Condition.model_fields["kind"].annotation), **self.links()
        )

    def results(self):
        private = self.private
        return [
            Result(
                do=self.any_of(Verb),
                place=Place(level=self.ids[0], at=private.choice(squares(private.choice(CELLS)))),
                size=(private.randint(1, 3), private.randint(1, 3)),
                ground=self.any_of(Ground),
                side=self.any_of(Allegiance),
                goal=self.any_id(),
                **self.links(),
            )
            for _ in range(private.randrange(6))
        ]

    def event(self, at):
        private = self.private
        texts = ("name", "action", "unmet_text", "success_text", "failure_text", "notes")
        return Event(
            id=self.id(),
            at=at,
            when=self.any_of(When),
            within=private.randrange(4),
            subject=self.any_id(),
            partner=self.any_id(),
            only_if=[self.condition() for _ in range(private.randrange(3))],
            check=private.choice(["none", "roll", "riddle"]),
            riddle=Riddle(question=self.word(), answer=self.word(), clue=self.condition()),
            success=self.results(),
            failure=self.results(),
            repeats=private.choice(["once", "always"]),
            **{name: self.word() for name in texts},
        )

    def lever(self, at, kind):
        """One that works cannot be told from one that is only furniture."""
        furniture = new_prop(kind, at)
        event = self.event(at).but(prop=kind, size=furniture.size)
        return self.private.choice([event, furniture.but(id=event.id)])

    def secret_cell(self, level, cell, landing):
        """Open to its secret neighbours, or joined to nothing at all."""
        private, spots = self.private, squares(cell)
        things = [
            self.room(spots[4]),
            Chest(id=self.id(), at=private.choice(spots)),
            Label(id=self.id(), at=spots[4], text=self.word()),
            Stairs(id=self.id(), at=spots[4], leads_to=landing),
            self.monster(private.choice(spots)),
            self.event(private.choice(spots)).but(prop="lever"),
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
        return Monster(
            id=self.id(),
            at=at,
            profiles=profiles,
            attitude=self.any_of(Attitude),
            morale=self.any_of(Morale),
            stance=self.any_of(Stance),
            treasure=self.loot(),
            **{name: self.word() for name in ("name", "want", "says", "special_rule")},
        )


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
    made["scene"] = exported(dungeon, folder, "scene.json", "--players", "--pixels", "20")
    for parts in (("players-map", "battle-map"), ("cover", "heroes", "rules")):
        made[parts] = as_pdf(lay_out(dungeon, Settings(parts)))[0]
    for handout in map(dungeon.handout, range(1, FOUND + 1)):
        items = [sheet.at(0, 0) for sheet in sheets_of(dungeon, handout)]
        made[handout.kind] = svg_bytes(items, Box(0, 0, 420, 680), 1, "#FFFFFF", "")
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


def seen_in_foundry(dungeon, folder):
    """The picture has the secret rooms too, but Foundry shows only the squares in sight."""
    level = dungeon.level(dungeon.entrance.level)
    number = str(dungeon.level_number(level.id))
    exported(dungeon, folder, "scene.json", "--pixels", "20", "--level", number)
    image = Image.open(BytesIO((folder / "scene.png").read_bytes()))
    area = map_area(pictured(dungeon, level.id))
    corners = {
        (x, y): (20 * (x - area.left), 20 * (y - area.top))
        for x, y in PlayersMap(dungeon).seen[level.id]
    }
    return {at: image.crop((x, y, x + 20, y + 20)).tobytes() for at, (x, y) in corners.items()}


@pytest.mark.parametrize("seed", range(4))
def test_what_is_in_sight_in_foundry_is_the_same_whatever_the_secrets(seed, tmp_path):
    one, other = (seen_in_foundry(Maps(seed, v).dungeon(), tmp_path / v) for v in "ab")
    assert len(one) == 36 and [at for at in one if one[at] != other[at]] == []
