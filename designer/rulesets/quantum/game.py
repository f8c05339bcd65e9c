"""Quantum Dungeons as the engine plays it."""

from designer.engine.board.board import GroundRules
from designer.engine.core.choices import Play
from designer.engine.core.ruleset import Ruleset
from designer.engine.rules.figures import die
from designer.rulesets.quantum.book.book import BOOK
from designer.rulesets.quantum.rules import figures
from designer.rulesets.quantum.rules.attack import attack
from designer.rulesets.quantum.rules.conditions import CONDITIONS
from designer.rulesets.quantum.rules.explore_actions import EXPLORE_ACTIONS
from designer.rulesets.quantum.rules.items import QuantumTreasure
from designer.rulesets.quantum.rules.obstacles import QuantumObstacles
from designer.rulesets.quantum.rules.round import QuantumTiming, play_round
from designer.rulesets.quantum.rules.state import Expedition, Fighter, QuantumTable
from designer.rulesets.quantum.tactics.explore import QuantumTactics


class Quantum(Ruleset[Fighter, QuantumTable]):
    book = BOOK
    obstacles = QuantumObstacles()
    treasure = QuantumTreasure()
    timing = QuantumTiming()
    tactics = QuantumTactics()
    actions = EXPLORE_ACTIONS
    conditions = CONDITIONS
    figure_type = Fighter
    state_type = Expedition
    figure = staticmethod(figures.make_figure)
    card = staticmethod(figures.card)
    round = staticmethod(play_round)

    def ground_rules(self, house_rules: frozenset[str]) -> GroundRules:
        return GroundRules(all_lit=False)

    def free_attack(self, table: QuantumTable, monster: Fighter, hero: Fighter) -> Play[None]:
        return attack(table, monster, hero)

    def reward(self, table: QuantumTable, hero: Fighter) -> None:
        hero.points += 1
        table.say(hero, "earns a Hero Point", tone="notable")

    def health(self, table: QuantumTable, figure: Fighter) -> int:
        return figure.stamina

    def set_health(self, table: QuantumTable, figure: Fighter, left: int) -> None:
        """It also wipes out Wounds. More than it started with becomes its new full Stamina."""
        figure.full = max(figure.full, left)
        figure.harm = figure.full - left
        figure.wounds, figure.days_in_bed, figure.helpless = 0, 0, False
        table.clock.note_harm()
        if not left:
            die(table, figure, 0)


RULES = Quantum()
