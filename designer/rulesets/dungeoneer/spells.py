"""What each of the nine spells needs, and what it does (DG-19 to DG-33)."""

from designer.engine.decisions import Choice, Odds, Play
from designer.engine.events import Did
from designer.engine.lines import counted
from designer.engine.summoning import summon
from designer.engine.tiles import NOWHERE, footprint
from designer.engine.trouble import watch
from designer.rulesets.dungeoneer.blows import provoke
from designer.rulesets.dungeoneer.chances import casting, chance_to_beat, scaly, shrugs
from designer.rulesets.dungeoneer.choices import (
    BLIND,
    DAZE,
    DRAGONSCALE,
    FIEND,
    HOSTILE,
    INVISIBILITY,
    RAISE,
    SLEEP,
    SPELL_NAMES,
    TELEPORT,
    TERRIFYING,
)
from designer.rulesets.dungeoneer.conditions import FOR_GOOD, SLUMBER, wake
from designer.rulesets.dungeoneer.events import Contested, Lasts
from designer.rulesets.dungeoneer.figures import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.fleeing import offer_run_away
from designer.rulesets.dungeoneer.harm import hurt
from designer.rulesets.dungeoneer.kit import numbers
from designer.rulesets.dungeoneer.sneaking import give_away, open_eyes
from designer.rulesets.dungeoneer.switches import BLIND_FOR_GOOD, SCALES_STOP_SPELLS, WHOLE_BLOW
from designer.rulesets.dungeoneer.treading import jump

WARDINGS = {
    DRAGONSCALE: "Only a magic weapon can wound the caster this turn",
    INVISIBILITY: "Unseen until the next spell phase, or an attack",
    TERRIFYING: "Until the next spell phase, attackers must win a contest of Magic",
}


def cast(table: DungeoneerTable, caster: Combatant, choice: Choice) -> Play[None]:
    spell, target, _ = choice
    caster.cast, caster.last_spell = table.turn, spell
    if spell in HOSTILE:
        yield from _hurl(table, caster, spell, table.figures[target])
        return
    verb, note = f"casts {SPELL_NAMES[spell]}", WARDINGS.get(spell, "")
    if spell == RAISE:
        _raise(table, caster, table.figures[target])
        return
    table.tell(Did(caster.id, verb, note=note, private=caster.unseen))
    if spell == TELEPORT:
        yield from jump(table, caster, target)
    else:
        caster.charms[spell] = table.turn + (spell != DRAGONSCALE)
        caster.hidden |= spell == INVISIBILITY
    watch(table)


def fiend_hits(table: DungeoneerTable, foe: Combatant) -> int:
    """What Take That You Fiend would cost a foe now."""
    house = table.delve.house_rules
    if SCALES_STOP_SPELLS in house and scaly(foe):
        return 0
    return numbers(table).fiend_damage - (shrugs(table, foe) and WHOLE_BLOW not in house)


def odds_of_spell(table: DungeoneerTable, caster: Combatant, spell: str, foe: Combatant) -> Odds:
    bonus = casting(caster)
    effect = {
        FIEND: f"It loses {fiend_hits(table, foe)} Toughness",
        DAZE: "It cannot attack for 1D6 turns",
        SLEEP: "It sleeps for a turn, or longer if left alone",
        BLIND: "It notices nobody who has not attacked it",
    }[spell]
    details = (f"1D6{bonus:+d} against 1D6{foe.magic:+d}, and a tie is enough", effect)
    return Odds(1 - chance_to_beat(foe.magic, bonus), "to work", details)


def bodies_beside(table: DungeoneerTable, caster: Combatant) -> list[Combatant]:
    ring = table.board.ring(caster.tiles, table.gates).union(caster.tiles)
    return [b for b in bodies(table) if not ring.isdisjoint(footprint(b.tile, b.size))]


def bodies(table: DungeoneerTable) -> list[Combatant]:
    """Those that could be raised. The Undead have had their turn at that (DG-25)."""
    borne = {hero.kit.burden for hero in table.heroes}
    return [
        body
        for body in table.figures.values()
        if body.fallen
        and not (body.risen or body.dismissed or "undead" in body.abilities or body.id in borne)
    ]


def too_many_zombies(table: DungeoneerTable, caster: Combatant) -> str:
    """A Wizard keeps one, and a Necromancer four (DG-26)."""
    tables = numbers(table)
    adept = "create-zombies" in caster.abilities
    most = tables.necromancer_zombies if adept else tables.wizard_zombies
    if sum(friend.raised_by == caster.id for friend in table.friends(caster)) < most:
        return ""
    return f"{caster.name} can keep no more than {counted(most, 'Zombie')}."


def _hurl(table: DungeoneerTable, caster: Combatant, spell: str, foe: Combatant) -> Play[None]:
    """To resist, the foe must roll more than the caster (DG-22)."""
    table.stirred = table.turn
    give_away(table, caster, foe)
    if foe.side:
        provoke(table, foe, caster)
    else:
        # Even in the dark, the heroes can tell where it came from.
        caster.last_seen, caster.met = caster.tile, True
    bonus = casting(caster)
    face, other = table.dice.roll(6, caster, "to cast"), table.dice.roll(6, foe, "to resist")
    works = face + bonus >= other + foe.magic
    verb, verdict = f"casts {SPELL_NAMES[spell]} at", "It works" if works else "Resisted"
    note = "A tie goes to the caster" if face + bonus == other + foe.magic else ""
    table.tell(
        Contested(caster.id, verb, foe.id, face, bonus, other, foe.magic, works, verdict, note)
    )
    if works and spell == FIEND:
        yield from _blast(table, caster, foe)
    elif foe.dormant:
        wake(table, foe)
    if works and spell != FIEND:
        _bind(table, caster, spell, foe)


def _blast(table: DungeoneerTable, caster: Combatant, foe: Combatant) -> Play[None]:
    if SCALES_STOP_SPELLS in table.delve.house_rules and scaly(foe):
        table.tell(Did(foe.id, "is unharmed", note="Dragonscale turns the bolt"))
        wake(table, foe)
    elif (
        hurt(table, foe, caster.id, "the bolt", numbers(table).fiend_damage) and foe.toughness == 1
    ):
        yield from offer_run_away(table, foe, caster)


def _bind(table: DungeoneerTable, caster: Combatant, spell: str, foe: Combatant) -> None:
    """This turn counts as the first. A second casting replaces the first."""
    if spell == SLEEP:
        foe.charms.pop(SLUMBER, None)
        foe.charms[SLEEP] = table.turn + 1
        foe.asleep, foe.holy, foe.quarry = True, False, NOWHERE
        table.tell(Did(foe.id, "falls asleep"))
    elif spell == BLIND and BLIND_FOR_GOOD in table.delve.house_rules:
        foe.charms[BLIND] = FOR_GOOD
        table.tell(Did(foe.id, "is blinded for good"))
    else:
        face = table.dice.roll(6, caster, "for how long the spell lasts")
        foe.charms[spell] = table.turn + face - 1
        table.tell(Lasts(foe.id, "is dazed" if spell == DAZE else "is blinded", face))
    if spell == BLIND:
        foe.felt = ()
    open_eyes(foe)


def _raise(table: DungeoneerTable, caster: Combatant, body: Combatant) -> None:
    """The Zombie is on its maker's side, and does nothing until next turn (DG-24)."""
    told = Did(caster.id, "casts Create Zombie on the body of", body.id, private=caster.unseen)
    table.tell(told)
    zombie = summon(table, "zombie", caster.side, body.tile)
    if zombie is None:
        told.note = "There is no room for it to stand"
        return
    body.risen = True
    zombie.raised_by, zombie.busy, zombie.quarry = caster.id, table.turn, caster.quarry
    table.stirred = table.turn
    watch(table)
