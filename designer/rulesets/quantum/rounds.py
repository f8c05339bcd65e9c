"""A fight: initiative (QD-33), then a Near move and one action for each figure (QD-R7)."""

from collections.abc import Iterator

from designer.engine.bearing import borne_by, company
from designer.engine.decisions import AGAIN, Choice, Option, Play
from designer.engine.fray.footwork import stalemate
from designer.engine.fray.go import FOOTWORK, LEAVE, STAY, Go, known_foes
from designer.engine.fray.legwork import carry_out, lose_track
from designer.engine.lines import Phrase, Span, begin, counted, phrase
from designer.engine.trouble import watch
from designer.rulesets.quantum import actions, tactics
from designer.rulesets.quantum.events import say
from designer.rulesets.quantum.figures import Fighter, QuantumTable, Stake, expedition, numbers
from designer.rulesets.quantum.gear import rearm
from designer.rulesets.quantum.harm import triage
from designer.rulesets.quantum.pools import Pool
from designer.rulesets.quantum.switches import FRESH_INITIATIVE
from designer.rulesets.quantum.throws import Throw, make

PHASES = ("Initiative", "Fighting", "Triage")
_INITIATIVE, _FIGHTING, _TRIAGE = range(3)


class Turn(Go[Fighter]):
    __slots__ = ()

    def prompt(self) -> Phrase:
        if not self.allowance:
            return phrase(self.figure, " has moved, and may take one action.")
        if self.hemmed_in:
            return phrase(self.figure, " has no room to move, but may take one action.")
        squares = Span(counted(self.allowance, "square"), stressed=True)
        return phrase(self.figure, " may move up to ", squares, ", and then take one action.")

    def actions(self) -> Iterator[Option]:
        for choice in actions.legal(self.table, self.figure):
            yield actions.offer(self.table, self.figure, choice)

    def allows_action(self, choice: Choice) -> bool:
        return choice in actions.legal(self.table, self.figure)

    def advice(self) -> Choice:
        return tactics.advise(self)

    def why_not(self, choice: Choice) -> str:
        name = self.figure.name
        if choice.verb == actions.ATTACK:
            return f"{name} must be Close to strike: in the very next square."
        if choice.verb == actions.SHOOT:
            return f"{name} needs a missile, a foe in its range, and no foe Close."
        return super().why_not(choice)


def play_round(table: QuantumTable) -> Play[None]:
    state = expedition(table)
    everybody = [*table.heroes, *table.monsters]
    for figure in everybody:
        figure.parried = 0
        figure.soothed = figure.soothed and state.fighting
        if FRESH_INITIATIVE in table.delve.house_rules:
            figure.initiative = None
    state.fighting = True
    order = yield from _order(table, [figure for figure in everybody if _takes_part(figure)])
    begin(table, _FIGHTING)
    for figure in order:
        won = not any(monster.quarry or monster.in_sight for monster in table.monsters)
        if won or table.gave_up or all(hero.helpless for hero in table.heroes):
            return
        if table.ambushed == table.turn and not (figure.side or figure.forewarned):
            say(table, figure, "is taken by surprise")
        elif figure.dazed:
            figure.dazed = False
            say(table, figure, "is dazed, and loses the turn")
        else:
            yield from _take_turn(table, figure)


def _takes_part(figure: Fighter) -> bool:
    awake = bool(figure.tiles) and not (figure.down or figure.asleep or figure.dormant)
    return awake and (not figure.side or bool(figure.quarry))


def _order(table: QuantumTable, figures: list[Fighter]) -> Play[list[Fighter]]:
    """Whoever joins a fight late throws then. Ties go to Combat, and then to the heroes."""
    if newcomers := [figure for figure in figures if figure.initiative is None]:
        begin(table, _INITIATIVE)
    for figure in newcomers:
        throw = Throw(figure, "throws for initiative", "for initiative", Pool(2, 0, figure.combat))
        figure.initiative = (yield from make(table, throw, Stake.SLIGHT)).total
    return sorted(figures, key=lambda f: (-(f.initiative or 0), -f.combat, f.side))


def _take_turn(table: QuantumTable, figure: Fighter) -> Play[None]:
    allowance, start = numbers(table).near, figure.tile
    if "regenerates" in figure.traits and figure.harm and not figure.fallen:
        figure.harm -= 1
        say(table, figure, "regenerates", note=f"{figure.stamina} Stamina")
    while _takes_part(figure) and table.heroes and not table.gave_up:
        turn = Turn(table, figure, allowance)
        choice = yield turn
        if choice is AGAIN:
            continue
        if choice == LEAVE:
            yield from _triage_at_the_door(table, figure)
        if choice.verb in FOOTWORK and not figure.fallen:
            why = tactics.outmatched(table, known_foes(table, figure)) if not figure.side else ""
            allowance -= yield from carry_out(turn, choice, why or stalemate(table))
            continue
        if choice not in (STAY, LEAVE):
            yield from actions.perform(table, figure, choice)
            watch(table)
        break
    if figure.side:
        lose_track(table, figure, start)


def _triage_at_the_door(table: QuantumTable, hero: Fighter) -> Play[None]:
    """Running out of the dungeon ends the fight for a hero, and for whoever it carries."""
    for figure in (*borne_by(table, hero), hero):
        yield from triage(table, figure)


def end_fight(table: QuantumTable) -> Play[None]:
    expedition(table).fighting = False
    for figure in table.figures.values():
        figure.initiative, figure.parried = None, 0
        figure.hit_heavily = figure.commanded = figure.dazed = False
        figure.blessed = figure.sanctified = False
    for hero in company(table):
        hero.winded, hero.asleep = True, False
        if hero.thrown:
            hero.items += hero.thrown
            hero.thrown.clear()
            rearm(table, hero)
    if wounded := [hero for hero in company(table) if hero.wounds]:
        begin(table, _TRIAGE)
    for hero in wounded:
        yield from triage(table, hero)
