"""What the party can do between fights: skills, healing, potions, loot and its pony."""

from collections.abc import Collection
from typing import Any

from designer.engine.board.features import Door
from designer.engine.board.grid import Tile
from designer.engine.core.action import Action
from designer.engine.core.choices import Choice, Odds, Option, Play
from designer.engine.core.parts import DISARM, PICK
from designer.engine.core.simple_actions import ThingAction
from designer.engine.core.state import Table
from designer.engine.explore.march import step_up
from designer.engine.explore.obstacles import SEARCH, Attempt, Search
from designer.engine.explore.turn import ExploreTurn
from designer.engine.rules.perception import search_area
from designer.engine.rules.routes import Routes, together
from designer.engine.rules.treasure import take_loot
from designer.rulesets.dungeoneer.book.stats import Effect, HenchmanStats
from designer.rulesets.dungeoneer.rules.actions.fire_and_rope import FIRE_AND_ROPE
from designer.rulesets.dungeoneer.rules.actions.items import (
    DRINK,
    HAND,
    REVIVE,
    bring_back,
    drink,
    hand_over,
    odds_of_potion,
    wearing_label,
    worth_handing,
)
from designer.rulesets.dungeoneer.rules.actions.turn import FigureButton
from designer.rulesets.dungeoneer.rules.harm import heal
from designer.rulesets.dungeoneer.rules.items.inventory import (
    held,
    item_holders,
    spare_room,
    supplies,
    wears,
)
from designer.rulesets.dungeoneer.rules.magic.prayers import HEAL
from designer.rulesets.dungeoneer.rules.magic.spells import CAST_A_SPELL, RaiseABody
from designer.rulesets.dungeoneer.rules.obstacles import (
    KICK,
    expert,
    odds_of_finding,
    roll_skill,
    search_walls,
    skill_option,
    skill_targets,
)
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable, Exploring, is_hurt
from designer.rulesets.dungeoneer.rules.time import carry_bodies, hides_something, peek


class SkillAttempt(Attempt):
    """The `expert` kicks, picks or disarms. The turn is spent only after the roll."""

    def targets(self, turn: ExploreTurn[Any, Any]) -> list[int]:
        return skill_targets(turn.table, self.verb) if expert(turn.table, self.verb) else []

    def option(self, turn: ExploreTurn[Any, Any], choice: Choice) -> Option:
        return skill_option(turn.table, _expert(turn.table, self.verb), choice)

    def do(self, turn: ExploreTurn[Any, Any], choice: Choice) -> Play[None]:
        table, hero = turn.table, _expert(turn.table, self.verb)
        arrived = yield from step_up(table, hero, self.spots(turn, choice))
        if arrived and choice.target in skill_targets(table, self.verb):
            yield from roll_skill(table, hero, self.verb, choice.target)
        table.clock.spend(1)


class SearchWalls(Search):
    """One hero walks along every wall that the party has seen in a room or passage."""

    def targets(self, turn: ExploreTurn[Any, Any]) -> Collection[int]:
        return turn.table.known.visited if expert(turn.table, SEARCH) else ()

    def odds(self, table: Table[Any, Any, Any, Any]) -> Odds:
        return odds_of_finding(table, _expert(table, SEARCH))

    def do(self, turn: ExploreTurn[Any, Any], choice: Choice) -> Play[None]:
        """A first search keeps clear of known traps, unless the leader is already beyond them."""
        table: DungeoneerTable = turn.table
        area, leader = choice.target, table.heroes[0]
        hero, tiles = _expert(table, SEARCH), table.board.areas[area].tiles & table.known.seen
        parted = table.known.traps and Routes(table, hero.tile).safe.path(leader.tiles) is None
        yield from search_walls(table, hero, tiles, bool(parted) or table.known.visited[area] > 0)
        if not table.in_fight:
            table.known.visited[area] += 1
            if hero.tiles and hero.tile in tiles:
                search_area(table, hero, area)


def _healers(table: DungeoneerTable, leader: Combatant) -> list[Combatant]:
    return [h for h in table.heroes if "heal-toughness" in h.abilities and _patients(table, h)]


def _heal_party(table: DungeoneerTable, leader: Combatant, healer: Combatant) -> None:
    """A Priest or Physician works on, turn after turn, until everybody else is whole."""
    points = 0
    for hero in _patients(table, healer):
        points += hero.full - hero.toughness
        heal(table, healer, hero, hero.full)
    table.clock.spend(-(-points // table.settings.healing))


def _expert(table: DungeoneerTable, verb: str) -> Combatant:
    hero = expert(table, verb)
    assert hero, "only a party with the skill is offered the action"
    return hero


def _patients(table: DungeoneerTable, healer: Combatant) -> list[Combatant]:
    hurt = [hero for hero in item_holders(table) if hero is not healer and is_hurt(hero)]
    if not hurt or not together(table, healer):
        return []
    return [hero for hero in hurt if together(table, hero)]


PEEK, LOAD, UNLOAD = "peek", "load", "unload"
_PLACES = 1_000
"""More than a party has members."""


def _could_drink(table: DungeoneerTable, leader: Combatant) -> list[Combatant]:
    """The hurt who could drink a potion from anybody's pack."""
    return [hero for hero in item_holders(table) if is_hurt(hero) and _owner(table, "heal", hero)]


def _drink(table: DungeoneerTable, leader: Combatant, hero: Combatant) -> None:
    if owner := _owner(table, "heal", hero):
        drink(table, hero, owner)


def _to_revive(table: DungeoneerTable, leader: Combatant) -> list[Combatant]:
    figures = table.figures.values() if _owner(table, "revive", leader) else ()
    return [body for body in figures if not body.is_monster and body.revivable]


def _revive(table: DungeoneerTable, leader: Combatant, body: Combatant) -> None:
    if owner := _owner(table, "revive", table.heroes[0]):
        bring_back(table, owner, body)


class HandOver(Action[Exploring]):
    """Handing an item over, or swapping what one wears. `hand_over_target` makes its target."""

    verb = HAND

    def targets(self, turn: Exploring) -> list[int]:
        table = turn.table
        party = [hero for hero in item_holders(table) if together(table, hero)]
        return [
            hand_over_target(table, owner, item, taker)
            for owner in party
            for item in dict.fromkeys(held(owner))
            for taker in party
            if (taker is not owner and worth_handing(table, item))
            or (taker is owner and item in owner.kit.pack and wearing_label(table, owner, item))
        ]

    def option(self, turn: Exploring, choice: Choice) -> Option:
        table = turn.table
        owner, item, taker = _hand_over_of(table, choice.target)
        label = f"Hand {owner.name}’s {table.item_name(item)} to {taker.name}"
        if taker is owner:
            label = f"{wearing_label(table, owner, item)} ({owner.name})"
        return Option(choice, label, "amount", taker.tiles)

    def do(self, turn: Exploring, choice: Choice) -> None:
        hand_over(turn.table, *_hand_over_of(turn.table, choice.target))


def _doors_to_peek(table: DungeoneerTable, leader: Combatant) -> list[Door]:
    doors = table.board.doors
    known = sorted(table.known.noticed & doors.keys()) if _goggle_wearer(table) else ()
    return [doors[door] for door in known if hides_something(table, doors[door])]


def _peek(table: DungeoneerTable, leader: Combatant, door: Door) -> Play[None]:
    if (hero := _goggle_wearer(table)) and (yield from step_up(table, hero, door.tiles)):
        peek(table, hero, door)


def _to_load(table: DungeoneerTable, leader: Combatant) -> list[Combatant]:
    fallen = [hero for hero in table.party if hero.fallen and not hero.risen]
    if not fallen or not _free_beast(table):
        return []
    borne = {beast.kit.carried_body for beast in table.heroes}
    return [hero for hero in fallen if hero.id not in borne and not hero.dismissed]


def _loading(table: DungeoneerTable, leader: Combatant, body: Combatant) -> str:
    beast = _free_beast(table)
    assert beast
    return f"Lay {body.name} on {beast.name}"


def _load(table: DungeoneerTable, leader: Combatant, body: Combatant) -> Play[None]:
    """A pack animal bears one fallen hero, in place of all else (DG-84)."""
    if (loot := table.known.loot.get(body.id)) and not loot.picked_over:
        yield from take_loot(table, table.heroes[0], loot)
    if beast := _free_beast(table):
        beast.kit.carried_body, table.state.has_upkeep = body.id, True
        table.say(body, "is laid across", beast)
        table.clock.spend(1)


class UnloadBody(Action[Exploring]):
    verb = UNLOAD

    def targets(self, turn: Exploring) -> list[int]:
        return [beast.id for beast in turn.table.heroes if beast.kit.carried_body]

    def option(self, turn: Exploring, choice: Choice) -> Option:
        beast = turn.table.figures[choice.target]
        label = f"Lift {turn.table.figures[beast.kit.carried_body].name} off {beast.name}"
        return Option(choice, label, "amount", beast.tiles)

    def do(self, turn: Exploring, choice: Choice) -> None:
        table = turn.table
        carry_bodies(table)
        beast = table.figures[choice.target]
        table.say(table.figures[beast.kit.carried_body], "is lifted off", beast)
        beast.kit.carried_body = 0


def hand_over_target(table: DungeoneerTable, owner: Combatant, item: str, taker: Combatant) -> int:
    place = table.heroes.index
    return (held(owner).index(item) * _PLACES + place(owner)) * _PLACES + place(taker)


def _hand_over_of(table: DungeoneerTable, target: int) -> tuple[Combatant, str, Combatant]:
    owner = table.heroes[target // _PLACES % _PLACES]
    return owner, held(owner)[target // _PLACES**2], table.heroes[target % _PLACES]


def _owner(table: DungeoneerTable, effect: Effect, user: Combatant) -> Combatant | None:
    """Who has such a potion to hand: for choice, the user."""
    owners = [owner for owner, item in supplies(table, effect) if item in owner.kit.pack]
    if user in owners:
        return user
    near = (owner for owner in owners if owner.tiles and together(table, owner))
    return next(near, None) if owners and together(table, user) else None


def _goggle_wearer(table: DungeoneerTable) -> Combatant | None:
    if not table.state.has_upkeep:
        return None
    return next((hero for hero in table.present if wears(table, hero, "see-through-doors")), None)


def _free_beast(table: DungeoneerTable) -> Combatant | None:
    """A pack animal whose load the others could take."""
    for figure in table.present:
        stats, kit = table.spawn(figure.id).stats, figure.kit
        idle = isinstance(stats, HenchmanStats) and stats.beast and not kit.carried_body
        if idle and spare_room(table) >= kit.knapsacks * table.settings.knapsack_gold:
            return figure
    return None


def _by_body(table: DungeoneerTable, body: Combatant) -> Collection[Tile]:
    return table.board.ring((body.tile,), table.door_states).union((body.tile,)) & table.known.seen


def _odds_of_drink(table: DungeoneerTable, leader: Combatant, hero: Combatant) -> Odds:
    return odds_of_potion(hero)


EXPLORE_ACTIONS: tuple[Action[Any], ...] = (
    *map(SkillAttempt, (DISARM, PICK, KICK)),
    FigureButton(REVIVE, "Revive {}", _to_revive, _revive, stand_at=_by_body),
    FigureButton(HEAL, "{} heals the party", _healers, _heal_party),
    FigureButton(DRINK, "{} drinks a potion", _could_drink, _drink, odds=_odds_of_drink),
    SearchWalls(),
    ThingAction(PEEK, "Look through the {}", _doors_to_peek, _peek),
    *FIRE_AND_ROPE,
    FigureButton(LOAD, _loading, _to_load, _load, stand_at=_by_body),
    *(UnloadBody(), HandOver(), RaiseABody(), CAST_A_SPELL),
)
