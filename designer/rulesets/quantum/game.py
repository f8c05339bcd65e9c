"""Quantum Dungeons as the engine plays it."""

from collections.abc import Set

from designer.engine.bearing import company
from designer.engine.board import GroundRules
from designer.engine.decisions import Choice, Play
from designer.engine.features import Hoard, Recruit
from designer.engine.ruleset import Card
from designer.engine.tiles import Footprint
from designer.rulesets.quantum import deeds, gear, hardship, mustering, resting, rounds, tactics
from designer.rulesets.quantum.blows import attack
from designer.rulesets.quantum.book import QuantumBook
from designer.rulesets.quantum.events import say
from designer.rulesets.quantum.figures import (
    TURN,
    Expedition,
    Fighter,
    QuantumTable,
    expedition,
    numbers,
)
from designer.rulesets.quantum.harm import drop_treasure, slay
from designer.rulesets.quantum.obstacles import Obstacles
from designer.rulesets.quantum.pools import Pool


class Quantum(QuantumBook, Obstacles):
    phases = rounds.PHASES
    figure_type = Fighter
    most_sides = 6
    state_type = Expedition
    paces_per_turn = 40
    turn_seconds = TURN
    round_seconds = 6

    def __init__(self) -> None:
        self.deeds = (*self.knack_deeds(), *deeds.DEEDS)

    def ground_rules(self, house_rules: frozenset[str]) -> GroundRules:
        return GroundRules(all_lit=False)

    def figure(self, table: QuantumTable, recruit: Recruit, side: int) -> Fighter:
        return mustering.muster(table, recruit, side)

    def card(self, table: QuantumTable, figure: Fighter) -> Card:
        return mustering.card(table, figure)

    def set_out(self, table: QuantumTable) -> None:
        expedition(table).shared_points = len(table.party)
        hardship.hold_ready(table)

    def form_up(self, table: QuantumTable) -> None:
        """The best fighter who is still fit goes first."""
        table.heroes.sort(key=lambda h: (tactics.flagging(h), -h.combat - h.defense, -h.id))

    def round(self, table: QuantumTable) -> Play[None]:
        return rounds.play_round(table)

    def still_pressed(self, table: QuantumTable) -> bool:
        """Putting the last foe to sleep does not end a fight, unless the party leaves it be."""
        lulled = any(m.asleep and m.in_sight and not m.dormant for m in table.monsters)
        return lulled and table.turn - table.stirred < 2

    def aftermath(self, table: QuantumTable) -> Play[None]:
        yield from rounds.end_fight(table)
        hardship.tend_light(table)
        # A round is seconds long, and no Turn in which monsters could wander.
        table.clock = table.turn + 1

    def free_blow(self, table: QuantumTable, monster: Fighter, hero: Fighter) -> Play[None]:
        return attack(table, monster, hero)

    def reward(self, table: QuantumTable, hero: Fighter) -> None:
        hero.points += 1
        say(table, hero, "earns a Hero Point", notable=True)

    def time_passes(self, table: QuantumTable, turns: int) -> None:
        hardship.tend_light(table)
        for hero in () if table.trouble else table.heroes:
            hero.asleep = False

    def dawn(self, table: QuantumTable) -> None:
        for figure in table.figures.values():
            figure.spent.clear()
            figure.soothed = False
        for hero in company(table):
            hero.laid_up, was = max(hero.laid_up - 1, 0), hero.laid_up
            if was == 1:
                hero.helpless, hero.harm = False, 0
                say(table, hero, "is well again", notable=True)

    def set_health(self, table: QuantumTable, figure: Fighter, left: int) -> None:
        """It also wipes out Wounds. More than it started with becomes its new full Stamina."""
        figure.full = max(figure.full, left)
        figure.harm, table.progressed = figure.full - left, table.turn
        figure.wounds, figure.laid_up, figure.helpless = 0, 0, False
        if not left:
            slay(table, figure, 0)

    def belongings(self, table: QuantumTable, figure: Fighter) -> tuple[str, ...]:
        return (*figure.items, *figure.thrown)

    def drop_treasure(self, table: QuantumTable, figure: Fighter, tiles: Footprint) -> None:
        drop_treasure(table, figure, tiles)

    def contents(self, table: QuantumTable, hoard: Hoard) -> tuple[int, tuple[str, ...]]:
        gold, tables = hoard.gold, numbers(table)
        if gold is None:
            gold = tables.chest_gold * Pool(2).roll(table.stock, None, "for gold").total
        return gold, hoard.items or ()

    def take(
        self, table: QuantumTable, finder: Fighter, hoard: Hoard, gold: int, items: tuple[str, ...]
    ) -> tuple[int, tuple[str, ...]]:
        return gear.pack(table, gold, items)

    def battered(self, table: QuantumTable) -> bool:
        return tactics.battered(table)

    def complaint(self, table: QuantumTable) -> str:
        return "Too many of its heroes are out of action"

    def dares(self, table: QuantumTable, monster: Fighter) -> bool:
        return tactics.can_be_beaten(table, monster)

    def invulnerable(self, table: QuantumTable, monster: Fighter, items: Set[str]) -> str:
        magic = any(gear.item_stats(table, item).magic for item in items)
        if magic or any(tactics.has_the_means(hero, monster) for hero in table.party):
            return ""
        return "It takes a spell, a blessing or a magic weapon. Leave a Rune sword to be found."

    def recovery(self, table: QuantumTable) -> Choice | None:
        return resting.recovery(table)


RULES = Quantum()
