"""A round of trouble: surprise, initiative, and a go for each figure in turn (FU-47)."""

from collections.abc import Iterator

from designer.engine.decisions import AGAIN, Choice, Option, Play
from designer.engine.events import Did
from designer.engine.fray.footwork import stalemate
from designer.engine.fray.go import FOOTWORK, MOVE, RETREAT, STAIRS, STAY, Go, known_foes
from designer.engine.fray.legwork import carry_out, lose_track
from designer.engine.lines import Phrase, begin, phrase
from designer.engine.tiles import NOWHERE, distance
from designer.engine.trouble import watch
from designer.rulesets.fudge import hazards, tactics
from designer.rulesets.fudge.actions import ATTACK, act, attacks, come_out, offered
from designer.rulesets.fudge.events import Initiative
from designer.rulesets.fudge.figures import AFRAID, Crawler, CrawlTable, able, crawl, numbers
from designer.rulesets.fudge.ladder import GREAT, RUNG
from designer.rulesets.fudge.rolls import LUCK, check, roll
from designer.rulesets.fudge.spells import veil

PHASES = ("Initiative", "Combat")
INITIATIVE, COMBAT = range(2)


class Turn(Go[Crawler]):
    """A move, and then one action, which ends it (FU-R6)."""

    __slots__ = ()

    def prompt(self) -> Phrase:
        if AFRAID in self.figure.effects:
            return phrase(self.figure, " is too frightened to do anything but run.")
        if not self.allowance:
            return phrase(self.figure, " can move no further, but may still act.")
        if self.hemmed_in:
            return phrase(self.figure, " has no room to move, but may still act.")
        return (*super().prompt()[:-1], *phrase(", and then act."))

    def actions(self) -> Iterator[Option]:
        return offered(self.table, self.figure)

    def allows_action(self, choice: Choice) -> bool:
        table, figure = self.table, self.figure
        if choice.verb == ATTACK and AFRAID not in figure.effects:
            return choice in attacks(table, figure, known_foes(table, figure))
        return super().allows_action(choice)

    def why_not(self, choice: Choice) -> str:
        foe = self.table.figures.get(choice.target)
        if choice.verb == ATTACK and foe and not foe.unseen:
            where = "overhead, out of reach" if foe.aloft else f"out of {self.figure.name}’s reach"
            return f"{foe.name} is {where}."
        return super().why_not(choice)

    def advice(self) -> Choice:
        return tactics.advice(self)


def play_round(table: CrawlTable) -> Play[None]:
    state, ambush = crawl(table), table.ambushed == table.turn
    begin(table, INITIATIVE)
    watch(table)
    if not state.fighting:
        state.fighting = True
        if not ambush:
            yield from _steal_a_march(table)
    movers = [figure for figure in (*table.heroes, *table.monsters) if _takes_part(figure)]
    if ambush:
        caught = [figure for figure in movers if not (figure.side or figure.forewarned)]
        movers = [figure for figure in movers if figure not in caught]
        _ambush(table, caught)
    order = initiative(table, movers)
    begin(table, COMBAT)
    for figure in order:
        yield from take_go(table, figure)
    hazards.fester(table)
    for monster in table.monsters:
        if monster.aloof or not (monster.pace or known_foes(table, monster)):
            monster.quarry = NOWHERE


def initiative(table: CrawlTable, figures: list[Crawler]) -> list[Crawler]:
    """Ties go to the nimbler, and then to the heroes (FU-R9)."""
    places = {}
    for figure in figures:
        rolled = roll(table, figure, "for initiative")
        table.tell(Initiative(figure.id, rolled, figure.unseen))
        places[figure.id] = (-rolled.total, -figure.traits["dexterity"], figure.side)
    return sorted(figures, key=lambda figure: places[figure.id])


def _takes_part(figure: Crawler) -> bool:
    if not figure.tiles or figure.helpless or figure.asleep or figure.dormant or figure.aloof:
        return False
    return not figure.side or bool(figure.quarry)


def _steal_a_march(table: CrawlTable) -> Play[None]:
    """A halfling may get a go before anybody knows it is there (FU-12)."""
    for hero in able(table):
        could = "surprises" in hero.gifts and any(not m.aloof for m in known_foes(table, hero))
        if could and hero.tiles and check(table, hero, LUCK, GREAT, "to gain surprise"):
            yield from take_go(table, hero)


def _ambush(table: CrawlTable, caught: list[Crawler]) -> None:
    for hero in caught:
        table.tell(Did(hero.id, "is surprised, and loses the round"))
    for slime in table.monsters:
        if "slime" in slime.gifts and slime.quarry and not any(hero.slimed for hero in caught):
            near = (hero for hero in caught if distance(hero.tile, slime.tile) <= 2)
            if victim := next(near, None):
                hazards.drip(table, slime, victim)


def pace(table: CrawlTable, figure: Crawler) -> int:
    """Half, for one who drifts along a wall, or bears a friend with no Mage Wagon (FU-30)."""
    laden = figure.id in table.carried.values() and "mage-wagon" not in figure.effects
    return figure.pace // 2 if laden or "levitate" in figure.effects else figure.pace


def take_go(table: CrawlTable, figure: Crawler) -> Play[None]:
    left, start, side = pace(table, figure), figure.tile, figure.side
    while _takes_part(figure) and figure.side == side and table.heroes and not table.gave_up:
        go = Turn(table, figure, left)
        choice = yield go
        if choice is AGAIN:
            continue
        if choice == STAY:
            figure.task = ""
            break
        if choice.verb not in FOOTWORK:
            yield from act(table, figure, choice)
            break
        why = (tactics.reason_to_run(table) or stalemate(table)) if choice == RETREAT else ""
        left -= yield from carry_out(go, choice, why)
        if choice == STAIRS or (choice.verb == MOVE and figure.tiles and _moved(table, figure)):
            break
    if figure.side and figure.tiles:
        lose_track(table, figure, start)


def _moved(table: CrawlTable, figure: Crawler) -> bool:
    """True if it has used up its go in finding out a trick (FU-25, FU-38)."""
    veil(table)
    if figure.lurking and not check(
        table, figure, "move_silently", RUNG[numbers(table).stealth], ""
    ):
        come_out(table, figure)
    lures = crawl(table).lures
    for lure in lures if figure.side else ():
        if min(distance(tile, lure.tile) for tile in figure.tiles) <= 1:
            lures.remove(lure)
            voice = lure.spell == "ventriloquism"
            deed = (
                "finds nobody behind the voice" if voice else "touches the illusion, which vanishes"
            )
            table.tell(Did(figure.id, deed, private=figure.unseen))
            return True
    return False
