"""A round of a fight: surprise, initiative, and a turn for each figure (FU-47)."""

from collections.abc import Iterator, Mapping
from typing import Any

from designer.engine.board.grid import NOWHERE, distance
from designer.engine.core.action import Action, by_verb
from designer.engine.core.choices import Choice, Option, Play
from designer.engine.core.log import begin
from designer.engine.core.players import scrambled
from designer.engine.core.words import Phrase, phrase
from designer.engine.fight.moves import MOVES
from designer.engine.fight.turn import LEAVE, MOVE, STAIRS, STAY, FightTurn, known_foes, lose_track
from designer.engine.rules.awareness import update_sight
from designer.rulesets.fudge.book.lists import SPELL_INFO
from designer.rulesets.fudge.book.odds import GREAT, ladder_word
from designer.rulesets.fudge.book.wounds import AFRAID
from designer.rulesets.fudge.rules.actions import FIGHT_ACTIONS, HIDE, SPELL_ACTIONS, STEAL
from designer.rulesets.fudge.rules.hazards import drip, slime_eats
from designer.rulesets.fudge.rules.items import sell_valuables
from designer.rulesets.fudge.rules.movement import after_move, pace, stop_hiding
from designer.rulesets.fudge.rules.rolls import LUCK, check, roll
from designer.rulesets.fudge.rules.state import FudgeFigure, FudgeTable, able_heroes

_INITIATIVE, _COMBAT = range(2)
_MOVES = by_verb(*MOVES)


class FudgeFightTurn(FightTurn[FudgeFigure, FudgeTable]):
    """A move, and then one action, which ends it (FU-R6). The frightened can only move."""

    __slots__ = ("_side",)
    actions: Mapping[str, Action[Any]] = by_verb(*FIGHT_ACTIONS, *MOVES) | {
        action.verb + spell: action for action in SPELL_ACTIONS for spell in SPELL_INFO
    }

    def __init__(self, table: FudgeTable, figure: FudgeFigure) -> None:
        super().__init__(table, figure, pace(table, figure))
        self._side = figure.side

    def can_act(self) -> bool:
        figure = self.figure
        return _takes_part(figure) and figure.side == self._side and bool(self.table.heroes)

    def prompt(self) -> Phrase:
        if AFRAID in self.figure.effects:
            return phrase(self.figure, " is too frightened to do anything but run.")
        if not self.allowance:
            return phrase(self.figure, " can move no further, but may still act.")
        if self.hemmed_in:
            return phrase(self.figure, " has no room to move, but may still act.")
        return (*super().prompt()[:-1], *phrase(", and then act."))

    def options(self) -> Iterator[Option]:
        for action in MOVES if AFRAID in self.figure.effects else (*FIGHT_ACTIONS, *MOVES):
            yield from action.options(self)

    def allows(self, choice: Choice) -> bool:
        able = AFRAID not in self.figure.effects or choice.verb in _MOVES
        return able and super().allows(choice)

    def why_not(self, choice: Choice) -> str:
        if AFRAID in self.figure.effects and choice.verb not in _MOVES:
            return f"{self.figure.name} is too frightened to do anything but run."
        return super().why_not(choice)

    def do(self, choice: Choice) -> Play[None]:
        table, figure, verb = self.table, self.figure, choice.verb
        if verb in _MOVES:
            yield from super().do(choice)
            if choice == LEAVE:
                sell_valuables(table)
            lured = verb == MOVE and bool(figure.tiles) and after_move(table, figure)
            self.over = lured or choice == STAIRS
            return
        self.over = True
        yield from self.actions[verb].do(self, choice) or ()
        if figure.task != verb:
            figure.task = ""
        if figure.hiding and verb not in (HIDE.verb, STEAL.verb):
            stop_hiding(table, figure)


def play_round(table: FudgeTable) -> Play[None]:
    state, ambush = table.state, table.clock.is_ambush
    begin(table, _INITIATIVE)
    update_sight(table)
    if not state.fighting:
        state.fighting, state.met_going_home = True, table.retreating
        if not ambush:
            yield from _halfling_surprise(table)
    movers = [figure for figure in (*table.heroes, *table.monsters) if _takes_part(figure)]
    if ambush:
        caught = [figure for figure in movers if not (figure.is_monster or figure.forewarned)]
        movers = [figure for figure in movers if figure not in caught]
        _ambush(table, caught)
    order = initiative(table, movers)
    table.turn_order = order
    begin(table, _COMBAT)
    for figure in order:
        table.going = figure
        yield from _take_turn(table, figure)
    slime_eats(table)
    for monster in table.monsters:
        if monster.neutral or not (monster.pace or known_foes(table, monster)):
            monster.last_saw_hero_at = NOWHERE


def initiative(table: FudgeTable, figures: list[FudgeFigure]) -> list[FudgeFigure]:
    """Roll for the order of turns. Ties go to the nimbler, and then to the heroes (FU-R9)."""
    places = {}
    for figure in figures:
        rolled = roll(table, figure, "for initiative")
        verdict = ladder_word(total := rolled.total)
        table.rolled(figure, "rolls initiative", roll=rolled, verdict=verdict, tone="quiet")
        # One table keeps to the order of its list. Over many tables, no order is favoured.
        lot = table.players.mixed and scrambled(table.tie_break, figure.id)
        places[figure.id] = (-total, -figure.traits["dexterity"], figure.side, lot)
    return sorted(figures, key=lambda figure: places[figure.id])


def _takes_part(figure: FudgeFigure) -> bool:
    if not figure.tiles or figure.helpless or figure.asleep or figure.dormant or figure.neutral:
        return False
    return not figure.is_monster or bool(figure.last_saw_hero_at)


def _halfling_surprise(table: FudgeTable) -> Play[None]:
    """A halfling may get a turn before anybody knows it is there (FU-12)."""
    for hero in able_heroes(table):
        foes = known_foes(table, hero) if "surprises" in hero.abilities else ()
        could = any(not foe.neutral for foe in foes)
        if could and hero.tiles and check(table, hero, LUCK, GREAT, "to gain surprise"):
            yield from _take_turn(table, hero)


def _ambush(table: FudgeTable, caught: list[FudgeFigure]) -> None:
    for hero in caught:
        table.say(hero, "is surprised, and loses the round")
    for slime in table.monsters:
        alert = "slime" in slime.abilities and slime.last_saw_hero_at
        if alert and not any(hero.slimed for hero in caught):
            near = (hero for hero in caught if distance(hero.tile, slime.tile) <= 2)
            if victim := next(near, None):
                drip(table, slime, victim)


def _take_turn(table: FudgeTable, figure: FudgeFigure) -> Play[None]:
    start = figure.tile
    if (yield from FudgeFightTurn(table, figure).play()) == STAY:
        figure.task = ""
    if figure.is_monster:
        lose_track(table, figure, start)
