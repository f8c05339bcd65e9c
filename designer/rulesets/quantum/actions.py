"""The one action of a turn: which are open to a figure, how each is offered, and what it does."""

from collections.abc import Iterator

from designer.engine.decisions import Choice, Odds, Option, Play
from designer.engine.fray.go import known_foes
from designer.rulesets.quantum import sorcery
from designer.rulesets.quantum.blows import attack, attack_throw, can_harm, damage_of
from designer.rulesets.quantum.events import say
from designer.rulesets.quantum.figures import (
    Fighter,
    QuantumTable,
    Stake,
    Weapon,
    band,
    numbers,
    within,
)
from designer.rulesets.quantum.gear import carried, item_stats, rearm
from designer.rulesets.quantum.hardship import light_torch, spare_torches
from designer.rulesets.quantum.harm import can_mend, heal
from designer.rulesets.quantum.parrying import dice_in_words
from designer.rulesets.quantum.pools import Pool, damage_dice
from designer.rulesets.quantum.spells import SPELLS, Spell
from designer.rulesets.quantum.talents import BLESSES_AT, SANCTIFIES_AT
from designer.rulesets.quantum.throws import Throw, passes, points_for, skill_throw, spend_point

ATTACK, SHOOT, CAST, COMMAND, DRINK = "attack", "shoot", "cast", "command", "drink"
BLESS, SANCTIFY, SECOND_WIND, TORCH = "bless", "sanctify", "second-wind", "light-torch"


def casting(spell: Spell, target: Fighter) -> Choice:
    return Choice(CAST, target.id, SPELLS.index(spell))


def marks(table: QuantumTable, figure: Fighter) -> list[Fighter]:
    """Whom it could shoot or throw at. Nobody does either with a waking foe at their elbow."""
    if not figure.missile or any(not (f.asleep or f.helpless) for f in adjacent(table, figure)):
        return []
    foes = within(table, figure, figure.missile.reach, known_foes(table, figure))
    return [foe for foe in foes if band(table, figure, foe) != "close"]


def adjacent(table: QuantumTable, figure: Fighter) -> list[Fighter]:
    return [foe for foe in table.foes_beside(figure) if not foe.hidden or foe.in_sight]


def prayers(priest: Fighter) -> list[str]:
    """What the Patron of War will still grant today (QD-22, QD-23)."""
    if "priest" not in priest.traits:
        return []
    gifts = ((BLESS, BLESSES_AT), (SANCTIFY, SANCTIFIES_AT))
    return [gift for gift, level in gifts if priest.level >= level and gift not in priest.spent]


def legal(table: QuantumTable, figure: Fighter) -> Iterator[Choice]:
    yield from (Choice(ATTACK, foe.id) for foe in adjacent(table, figure))
    yield from (Choice(SHOOT, foe.id) for foe in marks(table, figure))
    for spell in sorcery.ready(figure):
        yield from (casting(spell, target) for target in sorcery.targets(table, figure, spell))
    if not figure.side:
        yield from aids(table, figure)


def aids(table: QuantumTable, hero: Fighter) -> Iterator[Choice]:
    """What a hero can do besides strike and cast."""
    at_hand = [hero, *table.friends_beside(hero)]
    if carried(table, hero, "potion"):
        yield from (Choice(DRINK, friend.id) for friend in at_hand if can_mend(friend))
    if "second-wind" in hero.traits and hero.harm and points_for(table, hero):
        yield Choice(SECOND_WIND, hero.id)
    for gift in prayers(hero):
        plain = (one for one in at_hand if not (one.blessed or one.sanctified or one.helpless))
        yield from (Choice(gift, friend.id) for friend in plain)
    if not table.light and not table.delve.lighting.throughout and spare_torches(table):
        yield Choice(TORCH, hero.id)
    for friend in within(table, hero, "near", table.heroes):
        if friend is not hero and not (friend.commanded or friend.helpless or friend.asleep):
            yield Choice(COMMAND, friend.id)


def offer(table: QuantumTable, figure: Fighter, choice: Choice) -> Option:
    target, odds = table.figures[choice.target], None
    own, name = target is figure, target.name
    if choice.verb == ATTACK:
        label, odds = f"Attack {name}", _attack_odds(table, figure, target, figure.melee)
    elif choice.verb == SHOOT and (weapon := figure.missile):
        how = "Shoot" if weapon.reach == "far" else f"Throw the {weapon.name.lower()} at"
        label, odds = f"{how} {name}", _attack_odds(table, figure, target, weapon)
    elif choice.verb == CAST:
        spell = SPELLS[choice.amount]
        label = f"Cast {spell.name}" + ("" if own and spell.kind != "heal" else f" on {name}")
        odds = sorcery.casting_odds(sorcery.casting_throw(table, figure, spell, target))
    elif choice.verb == COMMAND:
        label, odds = f"Command {name}", _command_throw(table, figure, target).odds
    elif choice.verb == DRINK:
        label = "Drink a potion" if own else f"Give {name} a potion"
    elif choice.verb in (BLESS, SANCTIFY):
        label = f"{choice.verb.title()} {name}’s {target.melee.name.lower()}"
    else:
        label = "Light a torch" if choice.verb == TORCH else "Second Wind, for a Hero Point"
    if own:
        return Option(choice, label, odds=odds)
    return Option(choice, label, "figure", target.tiles, odds)


def perform(table: QuantumTable, figure: Fighter, choice: Choice) -> Play[None]:
    verb, target = choice.verb, table.figures[choice.target]
    if verb == ATTACK:
        yield from attack(table, figure, target)
    elif verb == SHOOT:
        yield from _shoot(table, figure, target)
    elif verb == CAST:
        yield from sorcery.cast(table, figure, SPELLS[choice.amount], target)
    elif verb == COMMAND:
        throw = _command_throw(table, figure, target)
        target.commanded = yield from passes(table, throw, Stake.SLIGHT)
    elif verb == DRINK:
        yield from drink(table, figure, target)
    elif verb == SECOND_WIND:
        spend_point(table, figure, "on a Second Wind")
        yield from heal(table, figure, Pool(1), "takes a deep breath")
    elif verb == TORCH:
        light_torch(table, figure)
    else:
        figure.spent.append(verb)
        target.blessed, target.sanctified = verb == BLESS, verb == SANCTIFY
        deed = "blesses" if verb == BLESS else "sanctifies"
        say(table, figure, f"{deed} the weapon of", target, "For this fight", notable=True)


def drink(table: QuantumTable, owner: Fighter, drinker: Fighter) -> Play[None]:
    potion = carried(table, owner, "potion")[0]
    owner.items.remove(potion)
    dice = damage_dice(item_stats(table, potion).dice)
    yield from heal(table, drinker, dice, f"drinks the {table.delve.item_name(potion)}")


def _shoot(table: QuantumTable, figure: Fighter, target: Fighter) -> Play[None]:
    """What a hero throws is gone until the fight is over."""
    weapon = figure.missile
    yield from attack(table, figure, target, weapon)
    if weapon and weapon.item and weapon.reach == "near":
        figure.items.remove(weapon.item)
        figure.thrown.append(weapon.item)
        rearm(table, figure)


def _command_throw(table: QuantumTable, hero: Fighter, friend: Fighter) -> Throw:
    """What a command does is ours: Advantage on the friend's next attack (QD-21)."""
    return skill_throw(
        table,
        hero,
        "social",
        numbers(table).task,
        "calls out a command to {}",
        "to give Advantage",
        ("Unheeded", "Heeded"),
        other=friend,
        help_from="the Patron of War" if "priest" in hero.traits else "",
    )


def _attack_odds(table: QuantumTable, figure: Fighter, foe: Fighter, weapon: Weapon) -> Odds:
    odds = attack_throw(table, figure, foe, weapon).odds
    where = band(table, figure, foe)
    harm = f"{damage_of(figure, weapon)} damage" if can_harm(figure, weapon, foe) else "No damage"
    details = [*odds.details, f"{harm}, at {where.title()} range"]
    if foe.parry_dice and not (foe.asleep or foe.helpless) and (where == "close" or foe.shield):
        details.append(f"{foe.name} has {dice_in_words(foe.parry_dice)}")
    return odds._replace(details=tuple(details))
