"""The actions of a fight. A figure takes one, which ends its turn (QD-R7)."""

from collections.abc import Iterator

from designer.engine.core.action import Action, Turn, figure_option
from designer.engine.core.choices import Choice, Odds, Option, Play
from designer.engine.core.simple_actions import FigureAction
from designer.engine.fight.turn import known_foes
from designer.rulesets.quantum.book.lists import BLESSES_AT, SANCTIFIES_AT, SPELLS, Spell
from designer.rulesets.quantum.book.odds import Pool, damage_dice
from designer.rulesets.quantum.rules import magic, rolls
from designer.rulesets.quantum.rules.attack import attack, attack_odds
from designer.rulesets.quantum.rules.harm import can_heal, heal
from designer.rulesets.quantum.rules.items import carried, equip
from designer.rulesets.quantum.rules.state import Fighter, QuantumTable, Stake, range_band, within
from designer.rulesets.quantum.rules.time import needs_light, spare_torches, start_light, take_torch

QuantumTurn = Turn[Fighter, QuantumTable]
BLESS, SANCTIFY = "bless", "sanctify"


def adjacent_foes(table: QuantumTable, figure: Fighter) -> list[Fighter]:
    return [foe for foe in table.foes_beside(figure) if not foe.hidden or foe.in_sight]


def shooting_targets(table: QuantumTable, figure: Fighter) -> list[Fighter]:
    """The foes that it could shoot or throw at: none while a waking foe is beside it."""
    beside = adjacent_foes(table, figure) if figure.missile else []
    if not figure.missile or any(not (foe.asleep or foe.helpless) for foe in beside):
        return []
    foes = within(table, figure, figure.missile.reach, known_foes(table, figure))
    return [foe for foe in foes if range_band(table, figure, foe) != "close"]


def _melee_odds(table: QuantumTable, figure: Fighter, foe: Fighter) -> Odds:
    return attack_odds(table, figure, foe, figure.melee)


def _shot_odds(table: QuantumTable, figure: Fighter, foe: Fighter) -> Odds | None:
    return attack_odds(table, figure, foe, figure.missile) if figure.missile else None


def _shot_label(table: QuantumTable, figure: Fighter, foe: Fighter) -> str:
    weapon = figure.missile
    if not weapon or weapon.reach == "far":
        return f"Shoot {foe.name}"
    if weapon.item:
        return f"Throw the {weapon.name.lower()} at {foe.name}"
    return f"Attack {foe.name} from a distance"


def _shoot(table: QuantumTable, figure: Fighter, foe: Fighter) -> Play[None]:
    """What a hero throws is gone until the fight is over."""
    weapon = figure.missile
    yield from attack(table, figure, foe, weapon)
    if weapon and weapon.item and weapon.reach == "near":
        figure.items.remove(weapon.item)
        figure.thrown.append(weapon.item)
        equip(table, figure)


class Cast(Action[QuantumTurn]):
    """Its amount is the spell's place in `SPELLS`."""

    verb = "cast"

    def choices(self, turn: QuantumTurn) -> Iterator[Choice]:
        for spell in magic.ready_spells(turn.figure):
            for target in magic.targets(turn.table, turn.figure, spell):
                yield cast_choice(spell, target)

    def allows(self, turn: QuantumTurn, choice: Choice) -> bool:
        spell = SPELLS[choice.amount] if 0 <= choice.amount < len(SPELLS) else None
        if not (spell and spell in magic.ready_spells(turn.figure)):
            return False
        target = turn.table.figures.get(choice.target)
        return target in magic.targets(turn.table, turn.figure, spell)

    def option(self, turn: QuantumTurn, choice: Choice) -> Option:
        return cast_option(turn.table, turn.figure, SPELLS[choice.amount], choice)

    def do(self, turn: QuantumTurn, choice: Choice) -> Play[None]:
        target = turn.table.figures[choice.target]
        return magic.cast(turn.table, turn.figure, SPELLS[choice.amount], target)


def cast_choice(spell: Spell, target: Fighter) -> Choice:
    return Choice(Cast.verb, target.id, SPELLS.index(spell))


def cast_option(table: QuantumTable, caster: Fighter, spell: Spell, choice: Choice) -> Option:
    target = table.figures[choice.target]
    on = "" if target is caster and spell.kind != "heal" else f" on {target.name}"
    odds = magic.casting_odds(magic.casting_throw(table, caster, spell, target))
    return _option_on(choice, caster, target, f"Cast {spell.name}{on}", odds)


class Pray(Action[QuantumTurn]):
    """A priest blesses or sanctifies a weapon."""

    def __init__(self, verb: str) -> None:
        self.verb = verb

    def targets(self, turn: QuantumTurn) -> list[int]:
        able = not turn.figure.is_monster and self.verb in prayers(turn.figure)
        friends = (turn.figure, *turn.table.friends_beside(turn.figure)) if able else ()
        return [one.id for one in friends if not (one.blessed or one.sanctified or one.helpless)]

    def option(self, turn: QuantumTurn, choice: Choice) -> Option:
        friend = turn.table.figures[choice.target]
        label = f"{self.verb.title()} {friend.name}’s {friend.melee.name.lower()}"
        return _option_on(choice, turn.figure, friend, label)

    def do(self, turn: QuantumTurn, choice: Choice) -> None:
        friend = turn.table.figures[choice.target]
        turn.figure.spent_today.append(self.verb)
        friend.blessed, friend.sanctified = self.verb == BLESS, self.verb == SANCTIFY
        prays, weapon = "blesses" if friend.blessed else "sanctifies", friend.melee.name.lower()
        own = friend is turn.figure
        words = (f"{prays} their own {weapon}",) if own else (f"{prays} the {weapon} of", friend)
        turn.table.say(turn.figure, *words, note="For this fight", tone="notable")
        turn.table.credit(turn.figure, "help")


def prayers(priest: Fighter) -> list[str]:
    """The prayers that a priest can still use today (QD-22, QD-23)."""
    if "priest" not in priest.traits:
        return []
    levels = ((BLESS, BLESSES_AT), (SANCTIFY, SANCTIFIES_AT))
    return [p for p, level in levels if priest.level >= level and p not in priest.spent_today]


def _option_on(
    choice: Choice, figure: Fighter, target: Fighter, label: str, odds: Odds | None = None
) -> Option:
    """An option to click on the map, or a button if the figure is its own target."""
    own = target is figure
    return Option(choice, label, odds=odds) if own else figure_option(choice, target, label, odds)


def _drinkers(table: QuantumTable, hero: Fighter) -> list[Fighter]:
    stocked = not hero.is_monster and potion_at_hand(table, hero)
    return list(filter(can_heal, (hero, *table.friends_beside(hero)))) if stocked else []


def potion_at_hand(table: QuantumTable, hero: Fighter) -> Fighter | None:
    """Whose pack a hero would take a potion from: its own, or else that of a friend beside it."""
    packs = (hero, *table.friends_beside(hero))
    return next((one for one in packs if carried(table, one, "potion")), None)


def _give_potion(table: QuantumTable, hero: Fighter, drinker: Fighter) -> Play[None]:
    table.credit(hero, "heal")
    return drink(table, potion_at_hand(table, hero) or hero, drinker)


def drink(table: QuantumTable, owner: Fighter, drinker: Fighter) -> Play[None]:
    potion = carried(table, owner, "potion")[0]
    owner.items.remove(potion)
    dice = damage_dice(table.item(potion).dice)
    yield from heal(table, drinker, dice, f"drinks the {table.item_name(potion)}")


def _self_if_winded(table: QuantumTable, hero: Fighter) -> list[Fighter]:
    able = "second-wind" in hero.traits and hero.harm and rolls.hero_points_of(table, hero)
    return [hero] if able else []


def _second_wind(table: QuantumTable, hero: Fighter, _: Fighter) -> Play[None]:
    rolls.spend_point(table, hero, "on a Second Wind")
    table.credit(hero, "heal")
    return heal(table, hero, Pool(1), "takes a deep breath")


def _self_if_unlit(table: QuantumTable, hero: Fighter) -> list[Fighter]:
    return [hero] if needs_light(table) and not hero.is_monster and spare_torches(table) else []


def _light_torch(table: QuantumTable, hero: Fighter, _: Fighter) -> None:
    take_torch(table, hero)
    start_light(table)


def commandable(table: QuantumTable, hero: Fighter) -> list[Fighter]:
    near = () if hero.is_monster else within(table, hero, "near", table.heroes)
    return [f for f in near if f is not hero and not (f.commanded or f.helpless or f.asleep)]


def _command_throw(table: QuantumTable, hero: Fighter, friend: Fighter) -> rolls.Throw:
    """The throw to command. Its effect is ours: Advantage on the next attack (QD-21)."""
    need, doing, why = table.settings.task, "calls out a command to {}", "to give Advantage"
    helped = "the Patron of War" if "priest" in hero.traits else ""
    throw = rolls.skill_throw(table, hero, "social", need, doing, why, friend, helped)
    throw.verdicts = "Unheeded", "Heeded"
    return throw


def _command(table: QuantumTable, hero: Fighter, friend: Fighter) -> Play[None]:
    throw = _command_throw(table, hero, friend)
    friend.commanded = yield from rolls.passes(table, throw, Stake.LOW)
    if friend.commanded:
        table.credit(hero, "help")


_TOO_FAR = "{} must be Close to strike: in the very next square."
_NO_SHOT = "{} needs a missile, a foe in its range, and no foe Close."
ATTACK = FigureAction(
    "attack", "Attack {}", adjacent_foes, attack, odds=_melee_odds, refusal=_TOO_FAR
)
SHOOT = FigureAction(
    "shoot", _shot_label, shooting_targets, _shoot, odds=_shot_odds, refusal=_NO_SHOT
)
DRINK = FigureAction("drink", "Give {} a potion", _drinkers, _give_potion, on_self="Drink a potion")
SECOND_WIND = FigureAction(
    "second-wind", "", _self_if_winded, _second_wind, on_self="Second Wind, for a Hero Point"
)
LIGHT_TORCH = FigureAction("light-torch", "", _self_if_unlit, _light_torch, on_self="Light a torch")
COMMAND = FigureAction(
    "command", "Command {}", commandable, _command, odds=lambda *given: _command_throw(*given).odds
)
PRAYERS = Pray(BLESS), Pray(SANCTIFY)
FIGHT_ACTIONS = ATTACK, SHOOT, Cast(), DRINK, SECOND_WIND, *PRAYERS, LIGHT_TORCH, COMMAND
