"""A Priest's part of phase 3: Heal Toughness or Holy Light, but not both (DG-34 to DG-37)."""

from collections.abc import Iterator

from designer.engine.decisions import AGAIN, Choice, Decision, Option, Play, Target
from designer.engine.events import Did
from designer.engine.lines import Phrase, Span, counted, phrase
from designer.engine.tiles import Tile
from designer.rulesets.dungeoneer import tactics
from designer.rulesets.dungeoneer.choices import DOUSE, HEAL, KINDLE, PASS
from designer.rulesets.dungeoneer.figures import Combatant, DungeoneerTable, ailing
from designer.rulesets.dungeoneer.harm import mend
from designer.rulesets.dungeoneer.kit import numbers
from designer.rulesets.dungeoneer.movement import undead_beside
from designer.rulesets.dungeoneer.switches import SELF_HEALING


class Pray(Decision[Combatant]):
    __slots__ = ("begun", "may_kindle", "patients", "points")
    between_actions = True

    def __init__(self, table: DungeoneerTable, figure: Combatant, spent: int) -> None:
        self.table, self.figure = table, figure
        self.points, self.begun = numbers(table).healing - spent, spent > 0
        self.patients: list[Combatant] = []
        if "heal-toughness" in figure.abilities and not figure.holy and self.points:
            self.patients += filter(ailing, table.friends_beside(figure))
            if figure.poisoned_by or self._missing(figure):
                self.patients.append(figure)
        # It does nothing to anybody else, so it is offered only once the Undead have been met.
        self.may_kindle = (
            "holy-light" in figure.abilities
            and not (spent or figure.holy)
            and _knows_of_undead(table)
            and not undead_beside(table, figure.tile)
        )

    def prompt(self) -> Phrase:
        if self.figure.holy:
            return phrase(self.figure, " bears the Holy Light, and can only move while it burns.")
        if not self.patients:
            return phrase(self.figure, " can raise the Holy Light, to hold off the Undead.")
        points = Span(counted(self.points, "point"), stressed=True)
        return phrase(self.figure, " has ", points, " of healing to give, instead of attacking.")

    def options(self) -> Iterator[Option]:
        if self.figure.holy:
            yield Option(PASS, "Keep the Holy Light")
            yield Option(DOUSE, "Put out the Holy Light")
            return
        for friend in self.patients:
            most = self.most(friend)
            for amount in range(most, 0, -1):
                label = f"Heal {friend.name} by {amount}"
                if not self._missing(friend):
                    label = f"Cure {friend.name}"
                kind: Target = "figure" if amount == most else "amount"
                yield Option(Choice(HEAL, friend.id, amount), label, kind, friend.tiles)
        if self.may_kindle:
            yield Option(KINDLE, "Raise the Holy Light")
        refusal = "Do not heal" if self.patients else "Not now"
        yield Option(PASS, "Heal no more" if self.begun else refusal)

    def advice(self) -> Choice:
        return tactics.prayer(self)

    def allows(self, choice: Choice) -> bool:
        friend = self.table.figures.get(choice.target)
        if choice.verb == HEAL and friend and friend in self.patients:
            return 1 <= choice.amount <= self.most(friend)
        if choice == KINDLE:
            return self.may_kindle
        return choice == PASS or (choice == DOUSE and self.figure.holy)

    def why_not(self, choice: Choice) -> str:
        friend = self.table.figures.get(choice.target)
        if choice.verb == HEAL and friend and friend.tiles:
            return self.pointing_at(friend.tile)
        if choice == KINDLE and self.begun:
            return f"{self.figure.name} may heal or raise the Holy Light in a turn, but not both."
        if choice == KINDLE and undead_beside(self.table, self.figure.tile):
            return "The Holy Light cannot be raised beside the Undead."
        return super().why_not(choice)

    def pointing_at(self, tile: Tile) -> str:
        friend, name = self.table.occupant.get(tile), self.figure.name
        if self.figure.holy:
            return f"{name} must put out the Holy Light to do anything but move."
        if friend is None or friend.side != self.figure.side:
            return "There is no friend there to heal."
        if friend in self.patients:
            return f"{friend.name} can be given from 1 to {self.most(friend)}."
        if friend is self.figure:
            return f"{name} can heal only others."
        return f"{friend.name} is not {f'next to {name}' if ailing(friend) else 'hurt'}."

    def most(self, friend: Combatant) -> int:
        return max(min(self._missing(friend), self.points), 1)

    def _missing(self, friend: Combatant) -> int:
        return friend.full - friend.toughness if mends(self.table, self.figure, friend) else 0


def mends(table: DungeoneerTable, healer: Combatant, friend: Combatant) -> bool:
    """A healer can cure its own poison, but not its own wounds."""
    return friend is not healer or SELF_HEALING in table.delve.house_rules


def _knows_of_undead(table: DungeoneerTable) -> bool:
    for monster in table.monsters:  # noqa: SIM110 (asked every round, and a loop is far quicker)
        if "undead" in monster.abilities and monster.last_seen:
            return True
    return False


def pray(table: DungeoneerTable, priest: Combatant) -> Play[None]:
    spent = 0
    while priest.tiles and not priest.asleep:
        decision = Pray(table, priest, spent)
        if not (decision.patients or decision.may_kindle or priest.holy):
            return
        choice = yield decision
        if choice is AGAIN:
            continue
        if choice == PASS:
            return
        if choice == KINDLE:
            priest.holy = True
            table.tell(Did(priest.id, "raises the Holy Light", note="The Undead cannot come near"))
            return
        if choice == DOUSE:
            priest.holy = False
            table.tell(Did(priest.id, "puts out the Holy Light"))
            if not Pray(table, priest, 0).patients:
                return
            continue
        friend = table.figures[choice.target]
        mend(table, friend, choice.amount * mends(table, priest, friend), healer=priest.id)
        priest.busy = table.turn
        spent += choice.amount
