"""What the computer chooses, for children and monsters alike."""

from designer.engine.core.choices import Choice, Question
from designer.engine.explore.turn import ExploreTurn
from designer.engine.fight.turn import known_foes
from designer.engine.tactics.explore import SharedTactics
from designer.engine.tactics.fight import advance, withdrawal
from tests.example_game.rules.attack import CATCH, TAKE_IT, THROW
from tests.example_game.rules.items import DRINK
from tests.example_game.rules.rolls import odds_of
from tests.example_game.rules.round import SnowTurn
from tests.example_game.rules.state import SnowTable, Thrower

COCOA = Choice(DRINK.verb)


class SnowTactics(SharedTactics[Thrower, SnowTable]):
    def fight(self, turn: SnowTurn) -> Choice:
        table, figure = turn.table, turn.figure
        if figure.warmth == 1 and turn.allows(COCOA):
            return COCOA
        if not figure.is_monster and (away := withdrawal(turn, bool(self.should_retreat(table)))):
            return away
        if foes := list(THROW.find(table, figure)):
            return Choice(THROW.verb, min(foes, key=lambda foe: foe.warmth).id)
        return advance(turn, known_foes(table, figure))

    def answer(self, question: Question[Thrower, SnowTable]) -> Choice:
        """Catch with an even chance or better, or with nothing to lose."""
        table, figure = question.table, question.figure
        likely = odds_of(table, figure.mittens, "to catch").chance >= 0.5
        return CATCH if likely or figure.warmth == 1 else TAKE_IT

    def recovery(self, turn: ExploreTurn[Thrower, SnowTable]) -> Choice | None:
        needed = any(hero.soggy or hero.warmth <= 2 for hero in turn.table.heroes)
        return COCOA if needed and turn.allows(COCOA) else None

    def should_retreat(self, table: SnowTable) -> str:
        return "Everybody is shivering" if all(hero.warmth <= 1 for hero in table.heroes) else ""
