"""What the turns of all the phases share: passing, and waiting for the others."""

from abc import abstractmethod
from collections.abc import Sequence

from designer.engine.core.action import Action, Turn
from designer.engine.core.choices import Choice, Option
from designer.engine.core.simple_actions import FigureAction
from designer.engine.fight.turn import WAIT, FightTurn
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable

PASS = Choice("pass")
AnyTurn = Turn[Combatant, DungeoneerTable]


class PhaseTurn(Turn[Combatant, DungeoneerTable]):
    """A figure's choice in the phase of spells, of combat or of skills."""

    __slots__ = ("may_wait", "queue")
    may_wait: bool
    queue: Sequence[Combatant]
    """Those of its side who come after it, in a phase whose order can be chosen."""

    @abstractmethod
    def pass_label(self) -> str: ...


class Pass(Action[PhaseTurn]):
    verb = PASS.verb

    def allows(self, turn: PhaseTurn, choice: Choice) -> bool:
        return choice == PASS

    def option(self, turn: PhaseTurn, choice: Choice) -> Option:
        return Option(choice, turn.pass_label())

    def do(self, turn: PhaseTurn, choice: Choice) -> None:
        """The turn just ends."""


class Wait(Action[PhaseTurn | FightTurn]):
    """Go after the rest of its side. Whoever runs a side chooses the order within a phase."""

    verb = WAIT.verb

    def targets(self, turn: PhaseTurn | FightTurn) -> list[int]:
        return [0] if turn.may_wait else []

    def option(self, turn: PhaseTurn | FightTurn, choice: Choice) -> Option:
        return Option(choice, "Next monster" if turn.figure.is_monster else "Next hero")

    def do(self, turn: PhaseTurn | FightTurn, choice: Choice) -> None:
        """The phase puts the figure at the back of its queue."""


class FigureButton(FigureAction[Combatant, DungeoneerTable]):
    """An action on a figure that gets a button, and is never a click on the map."""

    def option(self, turn: AnyTurn, choice: Choice) -> Option:
        return super().option(turn, choice)._replace(target="none", tiles=())
