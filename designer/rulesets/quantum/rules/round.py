"""A fight: initiative (QD-33), then a Near move and one action for each figure (QD-R7)."""

from typing import Any

from designer.engine.core.action import by_verb
from designer.engine.core.choices import Choice, Play
from designer.engine.core.log import begin
from designer.engine.core.parts import Timing
from designer.engine.core.words import Phrase, Span, phrase
from designer.engine.fight.moves import MOVES, Escape
from designer.engine.fight.turn import FightTurn, lose_track
from designer.engine.rules.figures import carried_by, company
from designer.rulesets.quantum.book.odds import Pool
from designer.rulesets.quantum.book.settings import FRESH_INITIATIVE
from designer.rulesets.quantum.rules.actions import FIGHT_ACTIONS
from designer.rulesets.quantum.rules.harm import triage
from designer.rulesets.quantum.rules.items import equip
from designer.rulesets.quantum.rules.rolls import Throw, make_throw
from designer.rulesets.quantum.rules.state import TURN, Fighter, QuantumTable, Stake
from designer.rulesets.quantum.rules.time import burn_torches, update_light
from designer.text import counted

_INITIATIVE, _FIGHTING, _TRIAGE = range(3)


class _Escape(Escape):
    def do(self, turn: FightTurn[Any, Any], choice: Choice) -> Play[None]:
        """Running out of the dungeon ends the fight for a hero, and for whoever it carries."""
        for figure in (*carried_by(turn.table, turn.figure), turn.figure):
            yield from triage(turn.table, figure)
        if not turn.figure.fallen:
            super().do(turn, choice)


class QuantumFightTurn(FightTurn[Fighter, QuantumTable]):
    __slots__ = ()
    actions = by_verb(*FIGHT_ACTIONS, *MOVES) | by_verb(_Escape())

    def prompt(self) -> Phrase:
        if not self.allowance:
            return phrase(self.figure, " has moved, and may take one action.")
        if self.hemmed_in:
            return phrase(self.figure, " has no room to move, but may take one action.")
        squares = Span(counted(self.allowance, "square"), stressed=True)
        return phrase(self.figure, " may move up to ", squares, ", and then take one action.")


def play_round(table: QuantumTable) -> Play[None]:
    state = table.state
    everybody = [*table.heroes, *table.monsters]
    for figure in everybody:
        figure.parry_dice_spent = 0
        figure.healed_by_spell = figure.healed_by_spell and state.fighting
        if FRESH_INITIATIVE in table.delve.house_rules:
            figure.initiative = None
    state.fighting = True
    order = yield from _order(table, [figure for figure in everybody if _takes_part(figure)])
    table.turn_order = order
    begin(table, _FIGHTING)
    for figure in order:
        table.going = figure
        won = not any(monster.last_saw_hero_at or monster.in_sight for monster in table.monsters)
        if won or table.gave_up or all(hero.helpless for hero in table.heroes):
            return
        if table.clock.is_ambush and not (figure.is_monster or figure.forewarned):
            table.say(figure, "is taken by surprise")
        elif figure.dazed:
            figure.dazed = False
            table.say(figure, "is dazed, and loses the turn")
        else:
            yield from _take_turn(table, figure)


def _takes_part(figure: Fighter) -> bool:
    awake = bool(figure.tiles) and not (figure.down or figure.asleep or figure.dormant)
    return awake and (not figure.is_monster or bool(figure.last_saw_hero_at))


def _order(table: QuantumTable, figures: list[Fighter]) -> Play[list[Fighter]]:
    """By initiative, which a latecomer throws on joining. Ties go to Combat, then to heroes."""
    if newcomers := [figure for figure in figures if figure.initiative is None]:
        begin(table, _INITIATIVE)
    for figure in newcomers:
        throw = Throw(figure, "throws for initiative", "for initiative", Pool(2, 0, figure.combat))
        throw.for_initiative = True
        figure.initiative = (yield from make_throw(table, throw, Stake.LOW)).total
    return sorted(figures, key=lambda f: (-(f.initiative or 0), -f.combat, f.side))


def _take_turn(table: QuantumTable, figure: Fighter) -> Play[None]:
    start = figure.tile
    if "regenerates" in figure.traits and figure.harm and not figure.fallen:
        figure.regain(1)
        table.say(figure, "regenerates", note=f"{figure.stamina} Stamina")
    yield from QuantumFightTurn(table, figure, table.settings.near).play()
    if figure.is_monster:
        lose_track(table, figure, start)


class QuantumTiming(Timing[Fighter, QuantumTable]):
    phases = ("Initiative", "Fighting", "Triage")
    turn_order = "Initiative sets the order in this game."
    paces_per_turn = 40
    turn_seconds = TURN
    round_seconds = 6
    last_round_counts = False

    def set_out(self, table: QuantumTable) -> None:
        table.state.shared_points = len(table.party)
        update_light(table)

    def fight_goes_on(self, table: QuantumTable) -> bool:
        """Putting the last foe to sleep does not end a fight, unless the party leaves it be."""
        sleeping = any(m.asleep and m.in_sight and not m.dormant for m in table.monsters)
        return sleeping and table.clock.since_activity < 2

    def after_fight(self, table: QuantumTable) -> Play[None]:
        table.state.fighting = False
        for figure in table.figures.values():
            figure.initiative, figure.parry_dice_spent = None, 0
            figure.used_heavy_hit = figure.commanded = figure.dazed = False
            figure.blessed = figure.sanctified = False
        for hero in company(table):
            hero.needs_rest, hero.asleep = True, False
            if hero.thrown:
                hero.items += hero.thrown
                hero.thrown.clear()
                equip(table, hero)
        if wounded := [hero for hero in company(table) if hero.wounds]:
            begin(table, _TRIAGE)
        for hero in wounded:
            yield from triage(table, hero)
        burn_torches(table)

    def time_passes(self, table: QuantumTable, turns: int) -> None:
        burn_torches(table)
        for hero in () if table.in_fight else table.heroes:
            hero.asleep = False

    def dawn(self, table: QuantumTable) -> None:
        for figure in table.figures.values():
            figure.spent_today.clear()
            figure.healed_by_spell = False
        for hero in company(table):
            hero.days_in_bed, was = max(hero.days_in_bed - 1, 0), hero.days_in_bed
            if was == 1:
                hero.helpless, hero.harm = False, 0
                table.say(hero, "is well again", tone="notable")
