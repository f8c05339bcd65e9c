"""What the hero does between fights, where that is not as in every game."""

from collections.abc import Collection

from designer.engine.decisions import Choice, Option, Play, done
from designer.engine.deeds import Deed, Fight, Loot, option_on, spots_by
from designer.engine.events import Did
from designer.engine.locks import unlock
from designer.engine.looking import look_about
from designer.engine.table import AnyTable
from designer.engine.tiles import Tile
from designer.engine.trouble import rouse, start_trouble, watch
from designer.engine.walking import change_places
from designer.rulesets.kazuhiko.figures import Creature, KazuhikoTable, trail_of
from designer.rulesets.kazuhiko.gear import held
from designer.rulesets.kazuhiko.locations import dwellers, muster_room
from designer.rulesets.kazuhiko.switches import BESIDE


def _provoke(table: KazuhikoTable, monster: Creature) -> None:
    hero, faced = table.heroes[0], trail_of(table).faced
    rouse(table, monster, hero.tile)
    monster.quarry = hero.tile
    if monster.id in faced:
        faced.remove(monster.id)
    start_trouble(table)


class Challenge(Fight):
    """Wake a sleeper, or go back to a survivor. It commits the hero to one round."""

    def spots(self, table: AnyTable, target: int) -> Collection[Tile]:
        monster = table.figures[target]
        area, ring = table.board.areas[monster.tile], table.board.ring(monster.tiles, table.gates)
        return ring | area.tiles if area.room and BESIDE not in table.delve.house_rules else ring

    def do(self, table: AnyTable, target: int) -> Play[None]:
        _provoke(table, table.figures[target])
        return done()


class Claim(Loot):
    """Nothing is taken while a monster of its room lives (KZ-06). One that hides comes out."""

    def targets(self, table: AnyTable) -> list[int]:
        return [
            hoard
            for hoard in super().targets(table)
            if not any(monster.met for monster in dwellers(table, table.hoards[hoard].tiles[0]))
        ]

    def do(self, table: AnyTable, target: int) -> Play[None]:
        tile = table.hoards[target].tiles[0]
        muster_room(table, table.board.areas[tile])
        if not (guards := dwellers(table, tile)):
            return super().do(table, target)
        table.tell(Did(table.heroes[0].id, "reaches for the treasure, but it is guarded"))
        for guard in guards:
            _provoke(table, guard)
        return done()


class UseKey(Deed[Creature]):
    verb = "use-key"

    def targets(self, table: KazuhikoTable) -> Collection[int]:
        return table.locks if held(table, table.heroes[0], "key") else ()

    def spots(self, table: KazuhikoTable, target: int) -> Collection[Tile]:
        return spots_by(table, table.locks[target])

    def option(self, table: KazuhikoTable, target: int) -> Option:
        lock = table.locks[target]
        return option_on(table, self.verb, lock, f"Use up a key on the {lock.name}")

    def do(self, table: KazuhikoTable, target: int) -> Play[None]:
        hero = table.heroes[0]
        hero.items.remove(held(table, hero, "key")[0])
        table.tell(Did(hero.id, f"uses up a key to unlock the {table.locks[target].name}"))
        unlock(table, target)
        return done()


class SlipPast(Deed[Creature]):
    """Once it has had its round, a monster in a doorway does not bar the way (KZ-R14)."""

    verb = "slip-past"

    def targets(self, table: KazuhikoTable) -> Collection[int]:
        faced, traps = trail_of(table).faced, table.board.trap_at
        survivors = (m for m in table.monsters if m.id in faced and m.in_sight)
        return [m.id for m in survivors if len(m.tiles) == 1 and m.tile not in traps]

    def spots(self, table: KazuhikoTable, target: int) -> Collection[Tile]:
        return table.board.links[table.figures[target].tile]

    def option(self, table: KazuhikoTable, target: int) -> Option:
        monster = table.figures[target]
        label = f"Slip past {monster.name}"
        return Option(Choice(self.verb, target), label, "figure", monster.tiles)

    def do(self, table: KazuhikoTable, target: int) -> Play[None]:
        hero, monster = table.heroes[0], table.figures[target]
        change_places(table, hero, monster)
        look_about(table, hero)
        watch(table)
        return done()
