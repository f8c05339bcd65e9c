"""Casting, studying and magic draughts. The three spells are ours (D8-R19)."""

from designer.engine.decisions import Odds, Play
from designer.engine.events import Did
from designer.engine.lines import Roll
from designer.engine.trouble import rouse
from designer.rulesets.d8.blows import deal
from designer.rulesets.d8.chances import D8, TARGET
from designer.rulesets.d8.figures import D8Table, Fighter, Part, numbers, repack, thing
from designer.rulesets.d8.harm import restore
from designer.rulesets.d8.reflexes import VITAL
from designer.rulesets.d8.rolls import check, d8s, odds_of, with_own
from designer.rulesets.d8.stats import Spell


def _modifiers(table: D8Table, caster: Fighter, spell: Spell) -> list[Part]:
    return with_own(table, caster, ("Wizardry", caster.wizardry), ("spell level", -spell.level))


def casting_odds(table: D8Table, caster: Fighter, spell: Spell) -> Odds:
    return odds_of(_modifiers(table, caster, spell), "to cast")


def cast(table: D8Table, caster: Fighter, spell: Spell, target: Fighter | None) -> Play[None]:
    """It is forgotten whether or not it works (D8-38). With no target it is only for show."""
    parts, tables = _modifiers(table, caster, spell), numbers(table)
    other = target.id if target and target is not caster else 0
    worth = 0 if not target else VITAL if target.helpless else 3
    deed = f"to cast {spell.title}" + " on " * bool(other)
    worked = (yield from check(table, caster, parts, deed, worth, other)) >= TARGET
    caster.memorised.remove(spell)
    caster.forgotten.append(spell)
    table.stirred = table.turn
    if not worked:
        if target and target.side:
            rouse(table, target, caster.tile)
    elif not target:
        table.tell(Did(caster.id, "makes a fine show of sparks"))
    elif spell.kind == "bolt":
        bonus = spell.level * tables.bolt_per_level
        roll = Roll(d8s(table, caster, "for damage"), bonus, caster.side, D8)
        yield from deal(table, caster, target, roll, [])
    elif spell.kind == "mend":
        restore(table, target, "is mended", spell.level * tables.mend_per_level)
    else:
        target.ward = max(target.ward, spell.level * tables.ward_per_level)
        note = f"Attackers take −{target.ward} this round"
        table.tell(Did(target.id, "is warded", note=note, private=target.unseen))


def memorise(table: D8Table, hero: Fighter, spell: Spell) -> None:
    """It takes no roll (D8-R18)."""
    hero.memorised.append(spell)
    if spell in hero.forgotten:
        hero.forgotten.remove(spell)
    table.tell(Did(hero.id, f"memorises {spell.title}"))


def to_relearn(hero: Fighter) -> list[Spell]:
    """Those that it has cast and still has a libram for, any Mend first."""
    spells = (spell for spell in hero.forgotten if spell in hero.kit.libram)
    return sorted(spells, key=lambda spell: spell.kind != "mend")


def draughts(table: D8Table, hero: Fighter) -> list[int]:
    """The place in its pack of the first of each kind."""
    return [hero.pack.index(item) for item in dict.fromkeys(hero.pack) if thing(table, item).mends]


def dose(table: D8Table, hero: Fighter, place: int, patient: Fighter) -> None:
    item = hero.pack.pop(place)
    repack(table, hero)
    note = "" if patient is hero else f"From {hero.name}"
    restore(
        table, patient, f"drinks the {table.delve.item_name(item)}", thing(table, item).mends, note
    )
