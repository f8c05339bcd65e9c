"""Casting, studying and magic draughts. The three spells are ours (D8-R19)."""

from designer.engine.core.choices import Odds, Play
from designer.engine.rules.awareness import wake_up
from designer.rulesets.d8.book.odds import TARGET
from designer.rulesets.d8.book.stats import Spell
from designer.rulesets.d8.rules.attack import deal_damage
from designer.rulesets.d8.rules.harm import heal
from designer.rulesets.d8.rules.items import repack
from designer.rulesets.d8.rules.rolls import check, odds_of, roll_d8, with_focus_and_load
from designer.rulesets.d8.rules.state import Bonus, D8Table, Fighter


def _modifiers(table: D8Table, caster: Fighter, spell: Spell) -> tuple[Bonus, ...]:
    bonuses = ("Wizardry", caster.wizardry), ("spell level", -spell.level)
    return with_focus_and_load(table, caster, *bonuses)


def casting_odds(table: D8Table, caster: Fighter, spell: Spell) -> Odds:
    return odds_of(_modifiers(table, caster, spell), "to cast")


def cast(table: D8Table, caster: Fighter, spell: Spell, target: Fighter | None) -> Play[None]:
    """Cast a spell, and forget it even if it fails (D8-38). With no target it is only for show."""
    bonuses, settings = _modifiers(table, caster, spell), table.settings
    other, aim = None if target is caster else target, f"to cast {spell.title}"
    worked = (yield from check(table, caster, bonuses, aim, stake=target, target=other)) >= TARGET
    caster.memorised.remove(spell)
    caster.forgotten.append(spell)
    table.clock.note_activity()
    if not worked:
        if target and target.is_monster:
            wake_up(table, target, caster.tile)
    elif not target:
        table.say(caster, "makes a fine show of sparks")
    elif spell.kind == "bolt":
        roll = roll_d8(table, caster, "for damage", bonus=spell.level * settings.bolt_per_level)
        yield from deal_damage(table, caster, target, roll, [])
    elif spell.kind == "mend":
        yield from heal(table, caster, target, "is mended", spell.level * settings.mend_per_level)
    else:
        table.credit(caster, "help")
        target.ward = max(target.ward, spell.level * settings.ward_per_level)
        table.say(target, "is warded", note=f"Attackers take −{target.ward} this round")


def memorise(table: D8Table, hero: Fighter, spell: Spell) -> None:
    """Memorise a spell, which takes no roll (D8-R18)."""
    hero.memorised.append(spell)
    if spell in hero.forgotten:
        hero.forgotten.remove(spell)
    table.say(hero, f"memorises {spell.title}")


def to_relearn(hero: Fighter) -> list[Spell]:
    """The spells that it has cast and still has a libram for, any Mend first."""
    spells = (spell for spell in hero.forgotten if spell in hero.kit.libram)
    return sorted(spells, key=lambda spell: spell.kind != "mend")


def draughts(table: D8Table, hero: Fighter) -> list[int]:
    """The place in its pack of the first healing draught of each kind."""
    return [hero.pack.index(item) for item in dict.fromkeys(hero.pack) if table.item(item).mends]


def drink(table: D8Table, hero: Fighter, place: int, patient: Fighter) -> Play[None]:
    item = hero.pack.pop(place)
    repack(table, hero)
    note = "" if patient is hero else f"From {hero.name}"
    words = f"drinks the {table.item_name(item)}"
    return heal(table, hero, patient, words, table.item(item).mends, note)
