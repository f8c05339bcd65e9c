"""Phase 5: one try at something adjacent (DG-45). Looting the slain and using items are free."""

from dataclasses import replace
from typing import Any

from designer.engine.board.features import Lock, Loot
from designer.engine.core.action import Action, by_verb
from designer.engine.core.choices import AGAIN, Choice, Option, Play
from designer.engine.core.figure import Figure
from designer.engine.core.parts import DISARM, PICK
from designer.engine.core.simple_actions import PlainAction, spots_by
from designer.engine.core.state import Table
from designer.engine.core.words import Phrase, phrase
from designer.engine.explore.actions import LOOT, USE_KEY, unlocked_loot
from designer.engine.explore.obstacles import SEARCH
from designer.engine.rules.doors import has_key
from designer.engine.rules.treasure import take_loot
from designer.rulesets.dungeoneer.rules.actions.items import ITEM_ACTIONS, bodies_at_hand, drinkers
from designer.rulesets.dungeoneer.rules.actions.turn import PASS, Pass, PhaseTurn
from designer.rulesets.dungeoneer.rules.movement.stealth import seen_at_work
from designer.rulesets.dungeoneer.rules.obstacles import (
    ABILITY,
    odds_of_finding,
    roll_skill,
    search_at_hand,
    skill_option,
    skill_targets,
    walls_at_hand,
)
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable


class Disarm(Action["SkillTurn"]):
    verb = DISARM

    def targets(self, turn: "SkillTurn") -> list[int]:
        table, hero = turn.table, turn.figure
        traps = skill_targets(table, DISARM) if ABILITY[DISARM] in hero.abilities else ()
        return [trap for trap in traps if hero.tile in spots_by(table, table.known.traps[trap])]

    def option(self, turn: "SkillTurn", choice: Choice) -> Option:
        return skill_option(turn.table, turn.figure, choice)

    def do(self, turn: "SkillTurn", choice: Choice) -> Play[None]:
        yield from roll_skill(turn.table, turn.figure, self.verb, choice.target)


class PickLock(Disarm):
    verb = PICK

    def targets(self, turn: "SkillTurn") -> list[int]:
        table, hero = turn.table, turn.figure
        locks = table.known.locks.values() if ABILITY[PICK] in hero.abilities else ()
        at_hand = (lock.id for lock in locks if hero.tile in spots_by(table, lock))
        return [lock for lock in at_hand if not has_key(table, lock)]


def _chests_at_hand(table: DungeoneerTable, hero: Combatant) -> list[Loot]:
    chests = (each for each in unlocked_loot(table, hero) if not (each.is_body or each.picked_over))
    return [chest for chest in chests if hero.tile in spots_by(table, chest)]


def _empty_chest(table: DungeoneerTable, hero: Combatant, chest: Loot) -> Play[None]:
    yield from take_loot(table, hero, chest)
    seen_at_work(table, hero)


def _locks_at_hand(table: Table, hero: Figure) -> list[Lock]:
    return [lock for lock in USE_KEY.find(table, hero) if hero.tile in spots_by(table, lock)]


def _may_search(table: DungeoneerTable, hero: Combatant) -> bool:
    """Whether it could search a wall at hand, with no monster looking."""
    if not (ABILITY[SEARCH] in hero.abilities and table.board.sides[hero.tile] and table.monsters):
        return False
    view = table.view(hero.tile)
    watched = any(m.in_sight and not view.isdisjoint(m.tiles) for m in table.monsters)
    return not watched and bool(walls_at_hand(table, hero))


_SKILLS: tuple[Action[Any], ...] = (
    Disarm(),
    replace(USE_KEY, find=_locks_at_hand),
    PickLock(),
    replace(LOOT, find=_chests_at_hand, effect=_empty_chest),
    PlainAction(SEARCH, "Search the wall", _may_search, search_at_hand, odds=odds_of_finding),
)
_ITEMS_ONLY = by_verb(*ITEM_ACTIONS, Pass())
_WITH_SKILLS = by_verb(*_SKILLS) | _ITEMS_ONLY


class SkillTurn(PhaseTurn):
    __slots__ = ("actions", "skills")

    def __init__(self, table: DungeoneerTable, figure: Combatant, skilled: bool) -> None:
        self.table, self.figure = table, figure
        self.actions = _WITH_SKILLS if skilled else _ITEMS_ONLY
        self.skills: list[Choice] = []
        """What it could do now, besides using an item."""
        if skilled and _has_work_at_hand(table, figure):
            known = table.known
            # With no trap, lock or chest known, only the walls are left.
            for action in _SKILLS if known.loot or known.traps or known.locks else _SKILLS[-1:]:
                self.skills += action.choices(self)

    def prompt(self) -> Phrase:
        return phrase(self.figure, " can use a skill." if self.skills else " can use an item.")

    def pass_label(self) -> str:
        return "Not now"

    def is_worth_asking(self) -> bool:
        """Nobody is asked every turn merely for having something that could change hands."""
        table, figure = self.table, self.figure
        if self.skills or not figure.kit.pack:
            return bool(self.skills)
        has_use = drinkers(table, figure) or bodies_at_hand(table, figure)
        return bool(has_use) or self.advice() != PASS


def skill_phase(table: DungeoneerTable) -> Play[None]:
    known = table.known
    for hero in table.heroes[:]:
        may_work = known.loot or known.traps or known.locks or ABILITY[SEARCH] in hero.abilities
        if hero.kit.pack or (may_work and _has_work_at_hand(table, hero)):
            yield from _turn_of(table, hero)
    for monster in table.monsters[:]:
        if monster.kit.pack and monster.last_saw_hero_at:
            yield from _turn_of(table, monster)


def _has_work_at_hand(table: DungeoneerTable, hero: Combatant) -> bool:
    """A quick test, which most of the time saves asking each skill for its targets."""
    if ABILITY[SEARCH] in hero.abilities and table.monsters and table.board.sides[hero.tile]:
        return True
    known = table.known
    if known.loot or known.traps or known.locks:
        ring = table.board.ring(hero.tiles, table.door_states)
        for thing in (*known.loot.values(), *known.traps.values(), *known.locks.values()):
            if hero.tile in thing.tiles or not ring.isdisjoint(thing.tiles):
                return True
    return False


def _turn_of(table: DungeoneerTable, figure: Combatant) -> Play[None]:
    skilled = not (figure.is_monster or figure.follower)
    while figure.tiles and figure.can_use_things:
        if skilled and table.known.loot:
            yield from _loot_bodies(table, figure)
            if not (figure.kit.pack or _has_work_at_hand(table, figure)):
                return
        turn = SkillTurn(table, figure, skilled)
        if not turn.is_worth_asking() or (choice := (yield turn)) == PASS:
            return
        if choice is not AGAIN:
            skilled = skilled and choice not in turn.skills
            yield from turn.do(choice)


def _loot_bodies(table: DungeoneerTable, hero: Combatant) -> Play[None]:
    ring = table.board.ring(hero.tiles, table.door_states)
    for loot in list(table.known.loot.values()):
        fresh = loot.is_body and not loot.picked_over
        if fresh and (hero.tile in loot.tiles or not ring.isdisjoint(loot.tiles)):
            yield from take_loot(table, hero, loot)
