"""Casting out of trouble, where there is no spell phase to wait for."""

from collections.abc import Collection

from designer.engine.decisions import Choice, Option, Play
from designer.engine.deeds import Deed
from designer.engine.stepping import step_up
from designer.engine.survey import Routes
from designer.engine.tiles import Tile, footprint
from designer.engine.trouble import start_trouble
from designer.rulesets.dungeoneer.casting import Cast, option_to_raise
from designer.rulesets.dungeoneer.choices import HOSTILE, PASS, RAISE
from designer.rulesets.dungeoneer.figures import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.spells import bodies, cast, too_many_zombies


class _Unhurried(Cast):
    __slots__ = ()
    between_actions = False


class CastASpell(Deed[Combatant]):
    """The turn is not yet over, so a ward still holds for the door that is opened next."""

    verb = "cast"

    def targets(self, table: DungeoneerTable) -> list[int]:
        casters = (hero for hero in table.heroes if hero.spells and not (hero.asleep or hero.holy))
        return [hero.id for hero in casters if Cast(table, hero, False).possible()]

    def option(self, table: DungeoneerTable, target: int) -> Option:
        return Option(Choice(self.verb, target), f"{table.figures[target].name} casts a spell…")

    def do(self, table: DungeoneerTable, target: int) -> Play[None]:
        caster = table.figures[target]
        if (choice := (yield _Unhurried(table, caster, False))) != PASS:
            if caster.cast == table.turn:
                table.turn += 1
            yield from cast(table, caster, choice)
            if choice.verb in HOSTILE and table.monsters:
                start_trouble(table)


class RaiseABody(Deed[Combatant]):
    verb = RAISE

    def targets(self, table: DungeoneerTable) -> list[int]:
        return [b.id for b in bodies(table) if b.tile in table.seen] if _raiser(table) else []

    def spots(self, table: DungeoneerTable, target: int) -> Collection[Tile]:
        body = table.figures[target]
        return table.board.ring(footprint(body.tile, body.size), table.gates) & table.seen

    def option(self, table: DungeoneerTable, target: int) -> Option:
        return option_to_raise(table.figures[target])

    def do(self, table: DungeoneerTable, target: int) -> Play[None]:
        caster = _raiser(table)
        if caster and (yield from step_up(table, caster, self.spots(table, target))):
            yield from cast(table, caster, Choice(RAISE, target))
        table.turn += 1


def raising(table: DungeoneerTable) -> Choice | None:
    """The tactics raise a monster that lies in the room, and try each only once."""
    if table.retreating or not _raiser(table):
        return None
    here, deed = table.heroes[0].tile, RaiseABody()
    for body in map(table.figures.__getitem__, deed.targets(table)):
        fresh = body.side and (RAISE, body.id) not in table.tries
        near = fresh and body.tile in table.board.areas[here].tiles
        if near and Routes(table, here).safe.path(deed.spots(table, body.id)) is not None:
            return Choice(RAISE, body.id)
    return None


def _raiser(table: DungeoneerTable) -> Combatant | None:
    able = (hero for hero in table.heroes if RAISE in hero.spells and not hero.asleep)
    return next((hero for hero in able if not too_many_zombies(table, hero)), None)
