"""The game's tactics, and what its hero does between fights."""

from designer.engine.core.choices import Choice
from designer.engine.core.parts import DISARM
from designer.engine.explore.turn import MARCH
from designer.engine.rules.goal_states import open_goals
from designer.engine.rules.routes import Routes
from designer.engine.tactics.explore import SharedTactics
from designer.rulesets.kazuhiko.rules.explore_actions import USE_UP_KEY, Exploring
from designer.rulesets.kazuhiko.rules.items import carried
from designer.rulesets.kazuhiko.rules.obstacles import obstacle_contest
from designer.rulesets.kazuhiko.rules.state import Creature, KazuhikoTable
from designer.rulesets.kazuhiko.tactics import fight
from designer.rulesets.kazuhiko.tactics.fight import reserves, spend_or_drink, worth_the_risk
from designer.rulesets.kazuhiko.tactics.questions import answer

_LEAST_RESERVES = {"cautious": 2, "standard": 1, "reckless": 0}
"""A hurt hero goes home when it has no more than this."""


class KazuhikoTactics(SharedTactics[Creature, KazuhikoTable]):
    second_best = staticmethod(fight.second_best)
    fight = staticmethod(fight.advise)
    answer = staticmethod(answer)
    will_fight = staticmethod(worth_the_risk)

    def should_retreat(self, table: KazuhikoTable) -> str:
        """A Troll presses on for longer, since the next room will heal it."""
        hero, least = table.heroes[0], _LEAST_RESERVES[table.players.temper]
        worn_out = hero.life < hero.full and reserves(table) + (hero.kin == "troll") <= least
        return f"{hero.name} is down to {hero.life} life" if worn_out else ""

    def clears_level_first(self, table: KazuhikoTable) -> bool:
        """The author's one piece of advice (KZ-03)."""
        return table.players.temper != "reckless"

    def recovery(self, turn: Exploring) -> Choice | None:
        return spend_or_drink(turn) or self._back_out(turn.table)

    def way_past_lock(self, table: KazuhikoTable, lock: int) -> Choice | None:
        if carried(table, table.heroes[0], "key"):
            return Choice(USE_UP_KEY.verb, lock)
        return super().way_past_lock(table, lock)

    def way_to_search(self, table: KazuhikoTable, area: int) -> Choice | None:
        """While a monster is too dangerous to fight, only rooms are searched, and only once."""
        fresh = table.board.areas[area].room and not table.known.visited.get(area)
        if fresh or all(worth_the_risk(table, m) for m in table.monsters if m.last_seen):
            return super().way_to_search(table, area)
        return None

    def way_past_trap(self, table: KazuhikoTable, trap: int) -> Choice | None:
        """Disarm it only at good odds. Failing over and over is worse than setting it off once."""
        contest, hero = obstacle_contest(table, DISARM, trap), table.heroes[0]
        win, _, lose = contest.chances(table, hero)
        safe = win > lose and hero.life > contest.harm
        return super().way_past_trap(table, trap) if safe else None

    def _back_out(self, table: KazuhikoTable) -> Choice | None:
        """Leave a monster that is too dangerous for now, to look for easier ones elsewhere."""
        trail, hero = table.state, table.heroes[0]
        if not trail.fought or not trail.came_from or table.retreating or table.delve.approach:
            return None
        here = table.board.areas[hero.tile].tiles
        feared = any(m.last_seen in here and not worth_the_risk(table, m) for m in table.monsters)
        if not feared or self.should_retreat(table) or not open_goals(table):
            return None
        # Back out only once by each way, or two such rooms could bounce a hero between them.
        way = Choice(MARCH, trail.came_from)
        fresh = table.known.tries.get(way[:2], 0) < 2
        return way if fresh and Routes(table, hero.tile).safe.path([way.target]) else None
