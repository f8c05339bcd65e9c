"""Phase 3: one spell each, then the Priests' prayers. Heroes go first (DG-20, DG-21)."""

from collections.abc import Iterator

from designer.engine.decisions import AGAIN, Choice, Decision, Option, Play
from designer.engine.fray.go import WAIT
from designer.engine.lines import Phrase, phrase
from designer.engine.tiles import Tile, footprint
from designer.rulesets.dungeoneer import spellcraft
from designer.rulesets.dungeoneer.choices import HOSTILE, PASS, RAISE, SPELL_NAMES, TELEPORT, WARDS
from designer.rulesets.dungeoneer.conditions import as_spells_begin
from designer.rulesets.dungeoneer.figures import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.movement import can_land, landings
from designer.rulesets.dungeoneer.moves import waiting
from designer.rulesets.dungeoneer.prayers import pray
from designer.rulesets.dungeoneer.sneaking import sees
from designer.rulesets.dungeoneer.spells import (
    bodies_beside,
    cast,
    odds_of_spell,
    too_many_zombies,
)
from designer.rulesets.dungeoneer.switches import NO_SPELL_TWICE


class Cast(Decision[Combatant]):
    __slots__ = ("bodies", "foes", "may_wait", "spells")
    between_actions = True

    def __init__(self, table: DungeoneerTable, figure: Combatant, may_wait: bool) -> None:
        self.table, self.figure, self.may_wait = table, figure, may_wait
        self.spells = figure.spells
        if NO_SPELL_TWICE in table.delve.house_rules and figure.cast == table.turn - 1:
            self.spells = tuple(spell for spell in self.spells if spell != figure.last_spell)
        self.foes = sees(table, figure)
        raises = RAISE in self.spells and not too_many_zombies(table, figure)
        self.bodies = bodies_beside(table, figure) if raises else []

    def possible(self) -> bool:
        for spell in self.spells:
            if self.foes if spell in HOSTILE else spell != RAISE or self.bodies:
                return True
        return False

    def prompt(self) -> Phrase:
        return phrase(self.figure, " can cast a spell.")

    def options(self) -> Iterator[Option]:
        table, figure = self.table, self.figure
        for spell in self.spells:
            name = SPELL_NAMES[spell]
            for foe in self.foes if spell in HOSTILE else ():
                label, odds = f"{name}: {foe.name}", odds_of_spell(table, figure, spell, foe)
                yield Option(Choice(spell, foe.id), label, "figure", foe.tiles, odds)
            if spell in WARDS:
                yield Option(Choice(spell), f"Cast {name}")
        yield from map(option_to_raise, self.bodies)
        yield Option(PASS, "No spell")
        if self.may_wait:
            yield waiting(figure)
        for tile in landings(table, figure) if TELEPORT in self.spells else ():
            yield Option(Choice(TELEPORT, tile), "Teleport here", "square", (tile,))

    def advice(self) -> Choice:
        return spellcraft.best_spell(self)

    def allows(self, choice: Choice) -> bool:
        spell, target, amount = choice
        if amount or spell not in self.spells:
            return choice == PASS or (choice == WAIT and self.may_wait)
        if spell == TELEPORT:
            return can_land(self.table, self.figure, target)
        if spell in WARDS:
            return not target
        return self.table.figures.get(target) in (self.bodies if spell == RAISE else self.foes)

    def why_not(self, choice: Choice) -> str:
        table, figure, spell = self.table, self.figure, choice.verb
        if spell not in SPELL_NAMES or choice.amount:
            return super().why_not(choice)
        if spell not in figure.spells:
            return f"{figure.name} does not have the {SPELL_NAMES[spell]} card."
        if spell not in self.spells:
            return f"{figure.name} cast {SPELL_NAMES[spell]} last turn."
        if spell == RAISE:
            reason = "A Zombie is made from a body beside the caster, and not an Undead one."
            return too_many_zombies(table, figure) or reason
        if spell == TELEPORT:
            return f"{figure.name} can teleport only to an empty square in sight."
        if spell in WARDS:
            return f"{SPELL_NAMES[spell]} works only on its caster."
        return f"{figure.name} must be able to see an enemy to cast a spell at it."

    def pointing_at(self, tile: Tile) -> str:
        for body in self.table.figures.values() if RAISE in self.spells else ():
            if body.fallen and body.tile == tile and tile not in self.table.occupant:
                return self.why_not(Choice(RAISE))
        if TELEPORT in self.spells and tile not in self.table.occupant:
            return self.why_not(Choice(TELEPORT))
        if any(spell in HOSTILE for spell in self.spells):
            return f"{self.figure.name} sees no enemy there."
        return f"{self.figure.name} has no spell to aim at an enemy."


def option_to_raise(body: Combatant) -> Option:
    tiles = footprint(body.tile, body.size)
    return Option(Choice(RAISE, body.id), f"Raise {body.name} as a Zombie", "thing", tiles)


def cast_spells(table: DungeoneerTable) -> Play[None]:
    as_spells_begin(table)
    if casters := _casters(table.heroes):
        yield from _side_casts(table, casters)
    for hero in table.heroes[:]:
        if "heal-toughness" in hero.abilities or "holy-light" in hero.abilities:
            yield from pray(table, hero)
    if casters := _casters(table.monsters):
        yield from _side_casts(table, casters)


def _casters(side: list[Combatant]) -> list[Combatant]:
    casters = []
    for figure in side:
        if figure.spells and (figure.quarry or not figure.side):
            casters.append(figure)
    return casters


def _side_casts(table: DungeoneerTable, queue: list[Combatant]) -> Play[None]:
    waited: list[Combatant] = []
    while queue:
        caster = queue.pop(0)
        if not caster.tiles or caster.asleep or caster.holy:
            continue
        decision = Cast(table, caster, bool(queue) and caster not in waited)
        if not decision.possible() or (choice := (yield decision)) == PASS:
            continue
        if choice is AGAIN:
            queue.insert(0, caster)
        elif choice == WAIT:
            queue.append(caster)
            waited.append(caster)
        else:
            yield from cast(table, caster, choice)
