"""Fudge Dungeon Crawl as the engine plays it."""

from designer.engine.board.board import GroundRules
from designer.engine.core.ruleset import Ruleset
from designer.rulesets.fudge.book.book import BOOK
from designer.rulesets.fudge.book.wounds import HERO_BOXES, VERY_HURT, WOUND_TRACK
from designer.rulesets.fudge.rules.attack import attack
from designer.rulesets.fudge.rules.conditions import CONDITIONS
from designer.rulesets.fudge.rules.explore_actions import EXPLORE_ACTIONS
from designer.rulesets.fudge.rules.figures import card, make_figure
from designer.rulesets.fudge.rules.harm import boxes, set_boxes
from designer.rulesets.fudge.rules.hazards import cover_in_slime
from designer.rulesets.fudge.rules.items import FudgeTreasure
from designer.rulesets.fudge.rules.obstacles import FudgeObstacles
from designer.rulesets.fudge.rules.round import play_round
from designer.rulesets.fudge.rules.state import FudgeFigure, FudgeState, FudgeTable
from designer.rulesets.fudge.rules.time import FudgeTiming
from designer.rulesets.fudge.tactics.explore import FudgeTactics


class Fudge(Ruleset[FudgeFigure, FudgeTable]):
    book = BOOK
    obstacles = FudgeObstacles()
    treasure = FudgeTreasure()
    timing = FudgeTiming()
    tactics = FudgeTactics()
    actions = EXPLORE_ACTIONS
    conditions = CONDITIONS
    figure_type = FudgeFigure
    state_type = FudgeState
    figure = staticmethod(make_figure)
    card = staticmethod(card)
    round = staticmethod(play_round)
    set_health = staticmethod(set_boxes)
    health_on_coming_round = HERO_BOXES - WOUND_TRACK.index(VERY_HURT) - 1

    def ground_rules(self, house_rules: frozenset[str]) -> GroundRules:
        return GroundRules(lone_falls=True)

    def free_attack(self, table: FudgeTable, monster: FudgeFigure, hero: FudgeFigure) -> None:
        if "slime" in monster.abilities:
            cover_in_slime(table, hero, monster)
        else:
            monster.flying = False
            attack(table, monster, hero, monster.weapons[0])

    def reward(self, table: FudgeTable, hero: FudgeFigure) -> None:
        hero.bonus_experience += 1
        table.say(hero, "earns a point of experience")

    def health(self, table: FudgeTable, figure: FudgeFigure) -> int:
        return boxes(figure)[0]


RULES = Fudge()
