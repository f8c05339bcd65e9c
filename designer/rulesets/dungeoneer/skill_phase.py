"""Phase 5: one try at something adjacent (DG-45). Looting the slain and using items are free."""

from collections.abc import Iterator

from designer.engine.decisions import AGAIN, Choice, Decision, Option, Play
from designer.engine.deeds import Loot, Unlock, spots_by
from designer.engine.lines import Phrase, phrase
from designer.engine.locks import has_key, use_key
from designer.engine.looting import loot
from designer.rulesets.dungeoneer import gear, searching, skills
from designer.rulesets.dungeoneer.choices import PASS
from designer.rulesets.dungeoneer.figures import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.skills import ABILITY, DISARM, PICK, SEARCH
from designer.rulesets.dungeoneer.sneaking import seen_at_work


class UseSkill(Decision[Combatant]):
    __slots__ = ("offers",)
    between_actions = True

    def __init__(self, table: DungeoneerTable, figure: Combatant, offers: list[Option]) -> None:
        self.table, self.figure, self.offers = table, figure, offers

    def prompt(self) -> Phrase:
        return phrase(self.figure, " can use a skill." if self.offers else " can use an item.")

    def options(self) -> Iterator[Option]:
        yield from self.offers
        yield from gear.options(self.table, self.figure)
        yield Option(PASS, "Not now")

    def allows(self, choice: Choice) -> bool:
        return choice == PASS or super().allows(choice)

    def advice(self) -> Choice:
        """In a fight, only what costs nothing: a failed try at a trap hurts, and so may a chest."""
        table = self.table
        if choice := gear.advice(table, self.figure):
            return choice
        for option in self.offers:
            verb, target, _ = option.choice
            harmless = verb in (PICK, Unlock.verb, Loot.verb) and target not in table.traps
            hopeless = option.odds is not None and not option.odds.chance
            can_wait = verb == Loot.verb and not table.retreating
            if harmless and not (hopeless or can_wait or self.figure.hidden):
                return option.choice
        return PASS


def use_skills(table: DungeoneerTable) -> Play[None]:
    for hero in table.heroes[:]:
        if _has_anything_at_hand(table, hero):
            yield from _turn_of(table, hero)
    for monster in table.monsters[:]:
        if monster.kit.pack and monster.quarry:
            yield from _turn_of(table, monster)


def _has_anything_at_hand(table: DungeoneerTable, hero: Combatant) -> bool:
    """A glance, which most of the time saves a proper look."""
    if hero.kit.pack or (ABILITY[SEARCH] in hero.abilities and table.board.sides[hero.tile]):
        return True
    if not (table.hoards or table.traps or table.locks):
        return False
    ring = table.board.ring(hero.tiles, table.gates)
    for things in (table.hoards, table.traps, table.locks):
        for thing in things.values():
            if hero.tile in thing.tiles or not ring.isdisjoint(thing.tiles):
                return True
    return False


def _turn_of(table: DungeoneerTable, figure: Combatant) -> Play[None]:
    skilled = not (figure.side or figure.follower)
    while figure.tiles and figure.at_liberty:
        if skilled and table.hoards:
            yield from _loot_bodies(table, figure)
        offers = list(_skills_at_hand(table, figure)) if skilled else []
        if not offers and not (figure.kit.pack and _has_call_for_items(table, figure)):
            return
        choice = yield UseSkill(table, figure, offers)
        if choice is AGAIN:
            continue
        if choice == PASS:
            return
        if choice.verb in gear.VERBS:
            gear.use(table, figure, choice)
        else:
            skilled = False
            yield from _use_skill(table, figure, choice)


def _has_call_for_items(table: DungeoneerTable, figure: Combatant) -> bool:
    """Nobody is asked every turn merely for having something that could change hands."""
    return bool(
        gear.drinkers(table, figure)
        or gear.bodies_at_hand(table, figure)
        or gear.advice(table, figure)
    )


def _loot_bodies(table: DungeoneerTable, hero: Combatant) -> Play[None]:
    ring = table.board.ring(hero.tiles, table.gates)
    for hoard in list(table.hoards.values()):
        fresh = hoard.is_body and not hoard.picked_over
        if fresh and (hero.tile in hoard.tiles or not ring.isdisjoint(hoard.tiles)):
            yield from loot(table, hero, hoard)


def _use_skill(table: DungeoneerTable, hero: Combatant, choice: Choice) -> Play[None]:
    if choice.verb == SEARCH:
        searching.search_at_hand(table, hero)
    elif choice.verb == Loot.verb:
        yield from loot(table, hero, table.hoards[choice.target])
        if hero.tiles:
            seen_at_work(table, hero)
    elif choice.verb == Unlock.verb:
        use_key(table, hero, choice.target)
    else:
        yield from skills.attempt(table, hero, choice.verb, choice.target)


def _skills_at_hand(table: DungeoneerTable, hero: Combatant) -> Iterator[Option]:
    abilities = hero.abilities
    if table.traps and ABILITY[DISARM] in abilities:
        for trap in skills.targets(table, DISARM):
            if hero.tile in spots_by(table, table.traps[trap]):
                yield skills.offer(table, hero, DISARM, trap)
    for lock in table.locks.values():
        if hero.tile in spots_by(table, lock):
            if has_key(table, lock.id):
                yield Unlock().option(table, lock.id)
            elif ABILITY[PICK] in abilities:
                yield skills.offer(table, hero, PICK, lock.id)
    for hoard in table.hoards.values():
        shut = not hoard.is_body and not hoard.picked_over and hoard.id not in table.locks
        if shut and hero.tile in spots_by(table, hoard):
            yield Loot().option(table, hoard.id)
    if ABILITY[SEARCH] in abilities and table.board.sides[hero.tile] and table.monsters:
        view = table.view(hero.tile)
        watched = any(m.in_sight and not view.isdisjoint(m.tiles) for m in table.monsters)
        if not watched and searching.walls_at_hand(table, hero):
            yield Option(
                Choice(SEARCH), "Search the wall", odds=searching.odds_of_finding(table, hero)
            )
