"""A Priest's part of phase 3: Heal Toughness or Holy Light, but not both (DG-34 to DG-37)."""

from collections.abc import Iterator

from designer.engine.board.grid import Tile
from designer.engine.core.action import Action, by_verb
from designer.engine.core.choices import AGAIN, Choice, Option, Play, Target
from designer.engine.core.simple_actions import PlainAction
from designer.engine.core.words import Phrase, Span, phrase
from designer.rulesets.dungeoneer.book.settings import SELF_HEALING
from designer.rulesets.dungeoneer.rules.actions.turn import PASS, Pass, PhaseTurn
from designer.rulesets.dungeoneer.rules.harm import heal
from designer.rulesets.dungeoneer.rules.movement.ranges import undead_beside
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable, is_hurt
from designer.text import counted

HEAL = "heal"
RAISE_LIGHT = Choice("holy-light")
DROP_LIGHT = Choice("drop-holy-light")


class Heal(Action["PrayerTurn"]):
    verb = HEAL

    def choices(self, turn: "PrayerTurn") -> Iterator[Choice]:
        for friend in turn.patients:
            yield from (Choice(HEAL, friend.id, n) for n in range(turn.most(friend), 0, -1))

    def allows(self, turn: "PrayerTurn", choice: Choice) -> bool:
        friend = turn.table.figures.get(choice.target)
        return bool(friend and friend in turn.patients and 1 <= choice.amount <= turn.most(friend))

    def why_not(self, turn: "PrayerTurn", choice: Choice) -> str:
        friend = turn.table.figures.get(choice.target)
        return turn.pointing_at(friend.tile) if friend and friend.tiles else ""

    def option(self, turn: "PrayerTurn", choice: Choice) -> Option:
        friend, amount = turn.table.figures[choice.target], choice.amount
        label = f"Heal {friend.name} by {amount}" if turn.missing(friend) else f"Cure {friend.name}"
        kind: Target = "figure" if amount == turn.most(friend) else "amount"
        return Option(choice, label, kind, friend.tiles)

    def do(self, turn: "PrayerTurn", choice: Choice) -> None:
        table, priest, friend = turn.table, turn.figure, turn.table.figures[choice.target]
        heal(table, priest, friend, choice.amount if turn.missing(friend) else 0)
        priest.busy_in = table.clock.turn


class RaiseHolyLight(Action["PrayerTurn"]):
    verb = RAISE_LIGHT.verb

    def targets(self, turn: "PrayerTurn") -> list[int]:
        return [0] if turn.may_raise_light else []

    def why_not(self, turn: "PrayerTurn", choice: Choice) -> str:
        if choice == RAISE_LIGHT and turn.begun:
            return f"{turn.figure.name} may heal or raise the Holy Light in a turn, but not both."
        if choice == RAISE_LIGHT and undead_beside(turn.table, turn.figure.tile):
            return "The Holy Light cannot be raised beside the Undead."
        return ""

    def option(self, turn: "PrayerTurn", choice: Choice) -> Option:
        return Option(choice, "Raise the Holy Light")

    def do(self, turn: "PrayerTurn", choice: Choice) -> None:
        turn.figure.holy = True
        turn.table.credit(turn.figure, "help")
        turn.table.say(turn.figure, "raises the Holy Light", note="The Undead cannot come near")


def _put_out_light(table: DungeoneerTable, priest: Combatant) -> None:
    priest.holy = False
    table.say(priest, "puts out the Holy Light")


_PUT_OUT = PlainAction(
    DROP_LIGHT.verb, "Put out the Holy Light", lambda _, priest: priest.holy, _put_out_light
)


class PrayerTurn(PhaseTurn):
    __slots__ = ("begun", "may_raise_light", "patients", "points")
    actions = by_verb(Heal(), RaiseHolyLight(), Pass(), _PUT_OUT)

    def __init__(self, table: DungeoneerTable, figure: Combatant, spent: int) -> None:
        self.table, self.figure = table, figure
        self.points, self.begun = table.settings.healing - spent, spent > 0
        self.patients: list[Combatant] = []
        if "heal-toughness" in figure.abilities and not figure.holy and self.points:
            self.patients += filter(is_hurt, table.friends_beside(figure))
            if figure.poisoned_by or self.missing(figure):
                self.patients.append(figure)
        # It does nothing to anybody else, so it is offered only once the Undead have been met.
        self.may_raise_light = (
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

    def pass_label(self) -> str:
        if self.figure.holy:
            return "Keep the Holy Light"
        return "Heal no more" if self.begun else "Do not heal" if self.patients else "Not now"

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
        return f"{friend.name} is not {f'next to {name}' if is_hurt(friend) else 'hurt'}."

    def most(self, friend: Combatant) -> int:
        return max(min(self.missing(friend), self.points), 1)

    def missing(self, friend: Combatant) -> int:
        """The Toughness that it could mend. It can cure its own poison, but not its own wounds."""
        able = friend is not self.figure or SELF_HEALING in self.table.delve.house_rules
        return friend.full - friend.toughness if able else 0


def _knows_of_undead(table: DungeoneerTable) -> bool:
    for monster in table.monsters:  # noqa: SIM110 (asked every round, and a loop is far quicker)
        if "undead" in monster.abilities and monster.last_seen:
            return True
    return False


def pray(table: DungeoneerTable, priest: Combatant) -> Play[None]:
    if not (priest.holy or any(map(is_hurt, table.heroes)) or _knows_of_undead(table)):
        return  # As it is in most rounds, and quicker to tell than by building a turn.
    spent = 0
    while priest.tiles and not priest.asleep:
        turn = PrayerTurn(table, priest, spent)
        if not (turn.patients or turn.may_raise_light or priest.holy):
            return
        choice = yield turn
        if choice is AGAIN:
            continue
        if choice == PASS:
            return
        yield from turn.do(choice)
        nobody_to_heal = choice == DROP_LIGHT and not PrayerTurn(table, priest, 0).patients
        if choice == RAISE_LIGHT or nobody_to_heal:
            return
        spent += choice.amount
