"""The actions of a fight, and what each costs in points."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Any

from designer.engine.board.grid import Tile
from designer.engine.core.action import Action, by_verb
from designer.engine.core.choices import Choice, Option, Play, Target
from designer.engine.fight.moves import MOVES, Move, UseStairs
from designer.engine.fight.turn import FightTurn, known_foes
from designer.engine.rules.figures import carried_by
from designer.rulesets.d8.rules import attack, interrupts, magic
from designer.rulesets.d8.rules.attack import EXTRA_DIE, AttackKind
from designer.rulesets.d8.rules.harm import dying, take_breather
from designer.rulesets.d8.rules.interrupts import ANYBODY
from designer.rulesets.d8.rules.items import repack, spare_weapons, wield, wield_label
from designer.rulesets.d8.rules.luck import OFFER_LUCK
from designer.rulesets.d8.rules.movement import charge_path, skirmish
from designer.rulesets.d8.rules.state import D8Table, D8Turn, Fighter, beside, in_view, points

_ATTACK_LABELS = {"melee": "Attack", "throw": "Throw at", "shoot": "Shoot"}


class PaidAction(Action[D8Turn]):
    """An action that costs points, and says so in its label. The turn takes them first."""

    paid_first = True

    def cost(self, turn: D8Turn, choice: Choice) -> int:
        return 1

    def priced(self, turn: D8Turn, choice: Choice, label: str) -> str:
        return f"{label} ({points(self.cost(turn, choice))})"

    def menu_option(self, turn: D8Turn, choice: Choice, label: str) -> Option:
        """An option in the figure's own menu, which a plain click never chooses."""
        return Option(choice, self.priced(turn, choice, label), "amount", turn.figure.tiles)

    def why_not(self, turn: D8Turn, choice: Choice) -> str:
        figure, cost = turn.figure, self.cost(turn, choice)
        if cost <= figure.points:
            return ""
        return f"That costs {points(cost)}, and {figure.name} has {points(figure.points)}."


class _Strike(PaidAction):
    """An attack or a charge. Its amount is the number of extra dice to hit."""

    @abstractmethod
    def least_cost(self, turn: D8Turn, foe: Fighter) -> int:
        """The points that it takes with no extra dice. 0 if the foe is out of reach."""

    def choices(self, turn: D8Turn) -> list[Choice]:
        foes = known_foes(turn.table, turn.figure)
        return [Choice(self.verb, foe.id, extra) for foe in foes for extra in self._dice(turn, foe)]

    def allows(self, turn: D8Turn, choice: Choice) -> bool:
        foe = turn.table.figures.get(choice.target)
        if not foe or foe not in known_foes(turn.table, turn.figure):
            return False
        return choice.amount in self._dice(turn, foe)

    def _dice(self, turn: D8Turn, foe: Fighter) -> range:
        """The numbers of extra dice that it can afford."""
        least = self.least_cost(turn, foe)
        return range((turn.figure.points - least) // EXTRA_DIE + 1 if least else 0)

    def strike_option(self, turn: D8Turn, choice: Choice, verb: str, way: AttackKind) -> Option:
        """An attack with extra dice is never what a plain click means."""
        foe, extra = turn.table.figures[choice.target], choice.amount
        dice = f" with {extra} extra d8" if extra else ""
        label = self.priced(turn, choice, f"{verb} {foe.name}{dice}")
        odds = attack.odds_against(turn.table, turn.figure, foe, way, extra)
        return Option(choice, label, "amount" if extra else "figure", foe.tiles, odds)


class Attack(_Strike):
    """Strike, throw or shoot, as the weapon in hand allows (D8-13)."""

    verb = "attack"

    def least_cost(self, turn: D8Turn, foe: Fighter) -> int:
        return 1 if attack.attack_kind(turn.table, turn.figure, foe.tiles, turn.figure.held) else 0

    def cost(self, turn: D8Turn, choice: Choice) -> int:
        return 1 + choice.amount * EXTRA_DIE

    def why_not(self, turn: D8Turn, choice: Choice) -> str:
        return super().why_not(turn, choice) or f"{turn.figure.name} has no such foe within reach."

    def option(self, turn: D8Turn, choice: Choice) -> Option:
        way = self._way(turn, choice)
        return self.strike_option(turn, choice, _ATTACK_LABELS[way], way)

    def do(self, turn: D8Turn, choice: Choice) -> Play[None]:
        table, foe, way = turn.table, turn.table.figures[choice.target], self._way(turn, choice)
        yield from attack.strike(table, turn.figure, foe, way, choice.amount)
        if way == "melee":
            yield from skirmish(table, turn.figure, foe)

    def _way(self, turn: D8Turn, choice: Choice) -> AttackKind:
        foe = turn.table.figures[choice.target]
        way = attack.attack_kind(turn.table, turn.figure, foe.tiles, turn.figure.held)
        assert way
        return way


class Charge(_Strike):
    """Run up to a foe, paying square by square. The blow is free, and must be struck (D8-14)."""

    verb = "charge"
    paid_first = False

    def least_cost(self, turn: D8Turn, foe: Fighter) -> int:
        return len(charge_path(turn, foe))

    def cost(self, turn: D8Turn, choice: Choice) -> int:
        return len(self.path(turn, choice)) + choice.amount * EXTRA_DIE

    def why_not(self, turn: D8Turn, choice: Choice) -> str:
        return f"{turn.figure.name} has no clear run at that foe with {points(turn.figure.points)}."

    def option(self, turn: D8Turn, choice: Choice) -> Option:
        return self.strike_option(turn, choice, "Charge", "melee")

    def path(self, turn: D8Turn, choice: Choice) -> list[Tile]:
        return charge_path(turn, turn.table.figures[choice.target])

    def do(self, turn: D8Turn, choice: Choice) -> Play[None]:
        table, figure, foe = turn.table, turn.figure, turn.table.figures[choice.target]
        yield from interrupts.move(table, figure, self.path(turn, choice), "charges")
        if figure.alert and foe.tiles and beside(table, figure, foe.tiles):
            # Fending off an interrupt may have used up the points that were meant for dice.
            extra = min(choice.amount, figure.points // EXTRA_DIE)
            figure.points -= extra * EXTRA_DIE
            yield from attack.strike(table, figure, foe, "melee", extra)
            yield from skirmish(table, figure, foe)


class Cast(PaidAction):
    """Its amount is the spell's place among those memorised."""

    verb = "cast"

    def choices(self, turn: D8Turn) -> Iterator[Choice]:
        table, figure = turn.table, turn.figure
        affordable = figure.points >= table.settings.casting_points
        for spell in dict.fromkeys(figure.memorised) if affordable else ():
            if spell.kind == "bolt":
                targets = [f for f in known_foes(table, figure) if in_view(table, figure, f.tiles)]
            else:
                targets = _hurt_at_hand(turn) if spell.kind == "mend" else at_hand(table, figure)
            yield from (Choice(self.verb, f.id, figure.memorised.index(spell)) for f in targets)

    def cost(self, turn: D8Turn, choice: Choice) -> int:
        return turn.table.settings.casting_points

    def option(self, turn: D8Turn, choice: Choice) -> Option:
        spell, target = turn.figure.memorised[choice.amount], turn.table.figures[choice.target]
        label = self.priced(turn, choice, f"Cast {spell.title} on {target.name}")
        tiles = () if target is turn.figure else target.tiles
        kind: Target = "amount" if spell.kind == "ward" else "figure" if tiles else "none"
        odds = magic.casting_odds(turn.table, turn.figure, spell)
        return Option(choice, label, kind, tiles, odds)

    def do(self, turn: D8Turn, choice: Choice) -> Play[None]:
        spell, target = turn.figure.memorised[choice.amount], turn.table.figures[choice.target]
        return magic.cast(turn.table, turn.figure, spell, target)


class Drink(PaidAction):
    """Drink a draught, or give it to a friend. Its amount is the draught's place in the pack."""

    verb = "dose"

    def choices(self, turn: D8Turn) -> Iterator[Choice]:
        for place in magic.draughts(turn.table, turn.figure):
            yield from (Choice(self.verb, patient.id, place) for patient in _hurt_at_hand(turn))

    def option(self, turn: D8Turn, choice: Choice) -> Option:
        patient = turn.table.figures[choice.target]
        name = turn.table.item_name(turn.figure.pack[choice.amount])
        label = f"Drink the {name}" if patient is turn.figure else f"Give {patient.name} the {name}"
        kind: Target = "none" if patient.helpless else "amount"
        return Option(choice, self.priced(turn, choice, label), kind, patient.tiles)

    def do(self, turn: D8Turn, choice: Choice) -> Play[None]:
        patient = turn.table.figures[choice.target]
        return magic.drink(turn.table, turn.figure, choice.amount, patient)


class TakeDraught(PaidAction):
    """Take a draught from a friend at hand. Its amount is the draught's place in their pack."""

    verb = "take-draught"

    def choices(self, turn: D8Turn) -> Iterator[Choice]:
        for friend in () if turn.figure.is_monster else packs_at_hand(turn.table, turn.figure):
            for place in magic.draughts(turn.table, friend):
                yield Choice(self.verb, friend.id, place)

    def option(self, turn: D8Turn, choice: Choice) -> Option:
        friend = turn.table.figures[choice.target]
        name = turn.table.item_name(friend.pack[choice.amount])
        label = self.priced(turn, choice, f"Take the {name} from {friend.name}")
        return Option(choice, label, "none" if dying(turn.table) else "amount", turn.figure.tiles)

    def do(self, turn: D8Turn, choice: Choice) -> None:
        table, hero, friend = turn.table, turn.figure, turn.table.figures[choice.target]
        hero.pack.append(item := friend.pack.pop(choice.amount))
        repack(table, hero)
        repack(table, friend)
        table.say(hero, f"takes the {table.item_name(item)} from", friend)


class Breathe(PaidAction):
    verb = "breathe"

    def targets(self, turn: D8Turn) -> list[int]:
        figure = turn.figure
        affordable = breather_cost(turn.table, figure) <= figure.points
        return [0] if figure.luck < figure.full_luck and affordable else []

    def cost(self, turn: D8Turn, choice: Choice) -> int:
        return breather_cost(turn.table, turn.figure)

    def why_not(self, turn: D8Turn, choice: Choice) -> str:
        unhurt = f"{turn.figure.name} has lost no Luck." if choice == BREATHE else ""
        return super().why_not(turn, choice) or unhurt

    def option(self, turn: D8Turn, choice: Choice) -> Option:
        return Option(choice, self.priced(turn, choice, "Take a breather"))

    def do(self, turn: D8Turn, choice: Choice) -> None:
        turn.figure.breathed = True
        words = f"takes a breather for {points(self.cost(turn, choice))}"
        take_breather(turn.table, turn.figure, words)


class ReadyInterrupt(PaidAction):
    """Its target is a door, or `ANYBODY` (D8-18)."""

    verb = "prepare"

    def choices(self, turn: D8Turn) -> Iterator[Choice]:
        if not turn.figure.watching:
            yield Choice(self.verb, ANYBODY)
            for door in interrupts.doors_covered(turn.table, turn.figure):
                yield Choice(self.verb, door.id)

    def option(self, turn: D8Turn, choice: Choice) -> Option:
        if choice.target == ANYBODY:
            return Option(choice, self.priced(turn, choice, "Ready an interrupt"))
        door = turn.table.board.doors[choice.target]
        label = self.priced(turn, choice, f"Ready an interrupt at the {door.name}")
        return Option(choice, label, "amount", door.tiles)

    def do(self, turn: D8Turn, choice: Choice) -> None:
        turn.figure.watching = choice.target
        door = turn.table.board.doors.get(choice.target)
        where = f"through the {door.name}" if door else "within reach"
        turn.table.say(turn.figure, f"waits to attack whoever comes {where}")


class CancelInterrupt(PaidAction):
    verb = interrupts.CANCEL.verb

    def targets(self, turn: D8Turn) -> list[int]:
        return [0] if turn.figure.watching else []

    def option(self, turn: D8Turn, choice: Choice) -> Option:
        return self.menu_option(turn, choice, "Call off the interrupt")

    def do(self, turn: D8Turn, choice: Choice) -> None:
        interrupts.cancel(turn.table, turn.figure)


class Wield(PaidAction):
    """Its target is the weapon's place among the figure's `weapons` (D8-17)."""

    verb = "wield"

    def targets(self, turn: D8Turn) -> list[int]:
        return spare_weapons(turn.figure)

    def option(self, turn: D8Turn, choice: Choice) -> Option:
        return self.menu_option(turn, choice, wield_label(turn.figure, choice.target))

    def do(self, turn: D8Turn, choice: Choice) -> None:
        wield(turn.table, turn.figure, choice.target)


class Focus(PaidAction):
    """Its amount is the bonus to the next roll (D8-19)."""

    verb = "focus"

    def choices(self, turn: D8Turn) -> list[Choice]:
        return [Choice(self.verb, 0, bonus) for bonus in range(1, turn.figure.points)]

    def cost(self, turn: D8Turn, choice: Choice) -> int:
        return 1 + choice.amount

    def option(self, turn: D8Turn, choice: Choice) -> Option:
        return self.menu_option(turn, choice, f"Focus for +{choice.amount}")

    def do(self, turn: D8Turn, choice: Choice) -> None:
        turn.figure.focus += choice.amount
        turn.table.say(turn.figure, f"focuses, for +{turn.figure.focus} on the next roll")


class OnlyDefend(Action[D8Turn]):
    """Pass for the rest of the round."""

    verb = "hold"

    def option(self, turn: D8Turn, choice: Choice) -> Option:
        return Option(choice, "Only defend this round")

    def do(self, turn: D8Turn, choice: Choice) -> None:
        turn.figure.only_defends = turn.over = True


class AskAgain(Action[D8Turn]):
    """Switch every question back on."""

    verb = "ask-again"

    def targets(self, turn: D8Turn) -> list[int]:
        return [0] if turn.figure.muted_questions else []

    def option(self, turn: D8Turn, choice: Choice) -> Option:
        return Option(choice, "Ask me every question again", "amount", turn.figure.tiles)

    def do(self, turn: D8Turn, choice: Choice) -> None:
        turn.figure.muted_questions.clear()


class _Move(Move):
    """A move can set off interrupts."""

    def do(self, turn: FightTurn[Any, Any], choice: Choice) -> Play[None]:
        return interrupts.move(turn.table, turn.figure, self.path(turn, choice))


class _UseStairs(UseStairs):
    """Stairs cost one point, and not all that are left."""

    def do(self, turn: FightTurn, choice: Choice) -> None:
        left = turn.allowance - 1
        super().do(turn, choice)
        turn.allowance = left


BREATHE = Choice(Breathe.verb)
FIGHT_ACTIONS = by_verb(
    *(Attack(), Charge(), Cast(), Drink(), TakeDraught(), Breathe(), ReadyInterrupt()),
    *(OnlyDefend(), CancelInterrupt(), Wield(), Focus(), AskAgain(), OFFER_LUCK, *MOVES),
) | by_verb(_Move(), _UseStairs())


def breather_cost(table: D8Table, figure: Fighter) -> int:
    """A point, and one more for each foe beside it (D8-16)."""
    return 1 + sum(foe.alert for foe in table.foes_beside(figure))


def at_hand(table: D8Table, figure: Fighter) -> list[Fighter]:
    """A figure, the friends beside it, and any that it or they carry."""
    near = [figure, *table.friends_beside(figure)]
    return near + carried_by(table, *near)


def packs_at_hand(table: D8Table, hero: Fighter) -> list[Fighter]:
    """The friends whose packs a hero can reach, the dead included."""
    dead = (friend for friend in table.party if friend.fallen)
    bodies = [f for f in dead if f.tile == hero.tile or beside(table, hero, (f.tile,))]
    return at_hand(table, hero)[1:] + bodies


def _hurt_at_hand(turn: D8Turn) -> list[Fighter]:
    return [one for one in at_hand(turn.table, turn.figure) if one.luck < one.full_luck]
