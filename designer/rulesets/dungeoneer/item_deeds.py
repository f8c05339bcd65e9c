"""What the party does with its potions, its loot and its pony when it is out of trouble."""

from collections.abc import Collection

from designer.engine.decisions import Choice, Option, Play, done
from designer.engine.deeds import Deed, option_on
from designer.engine.looting import loot
from designer.engine.marching import together
from designer.engine.stepping import step_up
from designer.engine.tiles import Tile
from designer.rulesets.dungeoneer import gear, wonders
from designer.rulesets.dungeoneer.carrying import spare_room
from designer.rulesets.dungeoneer.figures import Combatant, DungeoneerTable, ailing
from designer.rulesets.dungeoneer.gear_events import Loaded
from designer.rulesets.dungeoneer.kit import bearers, held, numbers, stores, supplies, wears
from designer.rulesets.dungeoneer.stats import Effect, HenchmanStats

PEEK, LOAD, UNLOAD = "peek", "load", "unload"
_PLACES = 1_000
"""More than a party has members."""


class Drink(Deed[Combatant]):
    """From anybody's pack."""

    verb = gear.DRINK

    def targets(self, table: DungeoneerTable) -> list[int]:
        hurt = filter(ailing, bearers(table))
        return [hero.id for hero in hurt if _owner(table, "heal", hero)]

    def option(self, table: DungeoneerTable, target: int) -> Option:
        hero = table.figures[target]
        label, odds = f"{hero.name} drinks a potion", gear.odds_of_potion(hero)
        return Option(Choice(self.verb, target), label, odds=odds)

    def do(self, table: DungeoneerTable, target: int) -> Play[None]:
        if owner := _owner(table, "heal", table.figures[target]):
            gear.drink(table, table.figures[target], owner)
        return done()


class Revive(Deed[Combatant]):
    verb = gear.REVIVE

    def targets(self, table: DungeoneerTable) -> list[int]:
        if not _owner(table, "revive", table.heroes[0]):
            return []
        return [f.id for f in table.figures.values() if not f.side and gear.revivable(f)]

    def spots(self, table: DungeoneerTable, target: int) -> Collection[Tile]:
        return _by_body(table, target)

    def option(self, table: DungeoneerTable, target: int) -> Option:
        return Option(Choice(self.verb, target), f"Revive {table.figures[target].name}")

    def do(self, table: DungeoneerTable, target: int) -> Play[None]:
        if owner := _owner(table, "revive", table.heroes[0]):
            gear.bring_back(table, table.figures[target], owner)
        return done()


class Hand(Deed[Combatant]):
    """Handing an item over, or swapping what one wears. `handing` makes its target."""

    verb = gear.HAND

    def targets(self, table: DungeoneerTable) -> list[int]:
        party = [hero for hero in bearers(table) if together(table, hero)]
        return [
            handing(table, owner, item, taker)
            for owner in party
            for item in dict.fromkeys(held(owner))
            for taker in party
            if (
                item in owner.kit.pack and gear.wearing_label(table, owner, item)
                if taker is owner
                else gear.worth_handing(table, item)
            )
        ]

    def option(self, table: DungeoneerTable, target: int) -> Option:
        owner, item, taker = _handed(table, target)
        label = f"Hand {owner.name}’s {table.delve.item_name(item)} to {taker.name}"
        if taker is owner:
            label = f"{gear.wearing_label(table, owner, item)} ({owner.name})"
        return Option(Choice(self.verb, target), label, "amount", taker.tiles)

    def do(self, table: DungeoneerTable, target: int) -> Play[None]:
        gear.hand_over(table, *_handed(table, target))
        return done()


class Peek(Deed[Combatant]):
    verb = PEEK

    def targets(self, table: DungeoneerTable) -> list[int]:
        if not _watcher(table):
            return []
        doors = map(table.board.doors.__getitem__, sorted(table.noticed & table.board.doors.keys()))
        return [door.id for door in doors if wonders.hides_something(table, door)]

    def spots(self, table: DungeoneerTable, target: int) -> Collection[Tile]:
        return table.board.doors[target].tiles

    def option(self, table: DungeoneerTable, target: int) -> Option:
        door = table.board.doors[target]
        return option_on(table, self.verb, door, f"Look through the {door.name}")

    def do(self, table: DungeoneerTable, target: int) -> Play[None]:
        door, hero = table.board.doors[target], _watcher(table)
        if hero and (yield from step_up(table, hero, door.tiles)):
            wonders.peek(table, hero, door)


class Load(Deed[Combatant]):
    """A pack animal bears one fallen hero, in place of all else (DG-84)."""

    verb = LOAD

    def targets(self, table: DungeoneerTable) -> list[int]:
        fallen = [hero for hero in table.party if hero.fallen and not hero.risen]
        if not fallen or not _free_beast(table):
            return []
        borne = {beast.kit.burden for beast in table.heroes}
        return [hero.id for hero in fallen if hero.id not in borne and not hero.dismissed]

    def spots(self, table: DungeoneerTable, target: int) -> Collection[Tile]:
        return _by_body(table, target)

    def option(self, table: DungeoneerTable, target: int) -> Option:
        beast = _free_beast(table)
        assert beast
        return Option(Choice(LOAD, target), f"Lay {table.figures[target].name} on {beast.name}")

    def do(self, table: DungeoneerTable, target: int) -> Play[None]:
        if (hoard := table.hoards.get(target)) and not hoard.picked_over:
            yield from loot(table, table.heroes[0], hoard)
        if beast := _free_beast(table):
            beast.kit.burden, stores(table).busy = target, True
            table.tell(Loaded(beast.id, target, on=True))
            table.turn += 1


class Unload(Deed[Combatant]):
    verb = UNLOAD

    def targets(self, table: DungeoneerTable) -> list[int]:
        return [beast.id for beast in table.heroes if beast.kit.burden]

    def option(self, table: DungeoneerTable, target: int) -> Option:
        beast = table.figures[target]
        label = f"Lift {table.figures[beast.kit.burden].name} off {beast.name}"
        return Option(Choice(UNLOAD, target), label, "amount", beast.tiles)

    def do(self, table: DungeoneerTable, target: int) -> Play[None]:
        carry_bodies(table)
        kit = table.figures[target].kit
        table.tell(Loaded(target, kit.burden, on=False))
        kit.burden = 0
        return done()


def carry_bodies(table: DungeoneerTable) -> None:
    """A body lies wherever its bearer stands, until it gets up."""
    for beast in table.heroes:
        if beast.kit.burden:
            body = table.figures[beast.kit.burden]
            if body.fallen and not body.risen:
                body.tile = beast.tile
            else:
                beast.kit.burden = 0


def handing(table: DungeoneerTable, owner: Combatant, item: str, taker: Combatant) -> int:
    place = table.heroes.index
    return (held(owner).index(item) * _PLACES + place(owner)) * _PLACES + place(taker)


def _handed(table: DungeoneerTable, target: int) -> tuple[Combatant, str, Combatant]:
    owner = table.heroes[target // _PLACES % _PLACES]
    return owner, held(owner)[target // _PLACES**2], table.heroes[target % _PLACES]


def _owner(table: DungeoneerTable, effect: Effect, user: Combatant) -> Combatant | None:
    """Who has such a potion to hand: for choice, the user."""
    owners = [owner for owner, item in supplies(table, effect) if item in owner.kit.pack]
    if user in owners:
        return user
    near = (owner for owner in owners if owner.tiles and together(table, owner))
    return next(near, None) if owners and together(table, user) else None


def _by_body(table: DungeoneerTable, body: int) -> Collection[Tile]:
    tile = table.figures[body].tile
    return table.board.ring((tile,), table.gates).union((tile,)) & table.seen


def _watcher(table: DungeoneerTable) -> Combatant | None:
    if not stores(table).busy:
        return None
    return next((hero for hero in table.heroes if wears(table, hero, "see-through-doors")), None)


def _free_beast(table: DungeoneerTable) -> Combatant | None:
    """One whose load the others could take."""
    for figure in table.heroes:
        stats, kit = table.recruit(figure.id).stats, figure.kit
        idle = isinstance(stats, HenchmanStats) and stats.beast and not kit.burden
        if idle and spare_room(table) >= kit.knapsacks * numbers(table).knapsack_gold:
            return figure
    return None
