"""What the spells need and do, and casting them in phase 3 or between fights (DG-19 to DG-33)."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator

from designer.engine.board.grid import NOWHERE, Tile, footprint
from designer.engine.core.action import Action, by_verb, figure_option
from designer.engine.core.choices import AGAIN, Choice, Odds, Option, Play
from designer.engine.core.log import Said
from designer.engine.core.words import Phrase, phrase
from designer.engine.explore.march import step_up
from designer.engine.fight.turn import WAIT
from designer.engine.fight.whose_go import GIVE_GO, GiveGo, put_first
from designer.engine.rules.awareness import start_fight, update_sight
from designer.engine.rules.figures import summon
from designer.rulesets.dungeoneer.book import lists
from designer.rulesets.dungeoneer.book.odds import chance_to_beat
from designer.rulesets.dungeoneer.book.settings import BLIND_FOR_GOOD, NO_SPELL_TWICE, WHOLE_BLOW
from designer.rulesets.dungeoneer.rules import harm, rolls
from designer.rulesets.dungeoneer.rules.actions.turn import (
    PASS,
    FigureButton,
    Pass,
    PhaseTurn,
    Wait,
)
from designer.rulesets.dungeoneer.rules.attack import note_attacker
from designer.rulesets.dungeoneer.rules.magic.prayers import pray
from designer.rulesets.dungeoneer.rules.movement.ranges import can_land, landings
from designer.rulesets.dungeoneer.rules.movement.stealth import give_away, sees, update_spotting
from designer.rulesets.dungeoneer.rules.movement.steps import offer_run_away, teleport
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable, Exploring
from designer.text import counted

_WARD_NOTES = {
    lists.DRAGONSCALE: "Only a magic weapon can wound the caster this turn",
    lists.INVISIBILITY: "Unseen until the next spell phase, or an attack",
    lists.TERRIFYING: "Until the next spell phase, attackers must win a contest of Magic",
}


def cast_ward(table: DungeoneerTable, caster: Combatant, spell: str) -> None:
    table.say(caster, f"casts {lists.SPELL_NAMES[spell]}", note=_WARD_NOTES[spell])
    table.credit(caster, "help")
    caster.active_spells[spell] = table.clock.turn + (spell != lists.DRAGONSCALE)
    caster.hidden |= spell == lists.INVISIBILITY
    update_sight(table)


def fiend_hits(table: DungeoneerTable, foe: Combatant) -> int:
    """What Take That You Fiend would cost a foe now."""
    if rolls.turns_bolts(table, foe):
        return 0
    ignored = rolls.shrugs(table, foe) and WHOLE_BLOW not in table.delve.house_rules
    return table.settings.fiend_damage - ignored


def odds_of_spell(table: DungeoneerTable, caster: Combatant, spell: str, foe: Combatant) -> Odds:
    bonus = rolls.casting_bonus(caster)
    effect = {
        lists.FIEND: f"It loses {fiend_hits(table, foe)} Toughness",
        lists.DAZE: "It cannot attack for 1D6 turns",
        lists.SLEEP: "It sleeps for a turn, or longer if left alone",
        lists.BLIND: "It notices nobody who has not attacked it",
    }[spell]
    details = (f"1D6{bonus:+d} against 1D6{foe.magic:+d}, and a tie is enough", effect)
    return Odds(1 - chance_to_beat(foe.magic, bonus), "to work", details)


def bodies_beside(table: DungeoneerTable, caster: Combatant) -> list[Combatant]:
    ring = table.board.ring(caster.tiles, table.door_states).union(caster.tiles)
    return [b for b in bodies(table) if not ring.isdisjoint(footprint(b.tile, b.size))]


def bodies(table: DungeoneerTable) -> list[Combatant]:
    """The bodies that could be made Zombies. Those of the Undead cannot (DG-25)."""
    borne = {hero.kit.carried_body for hero in table.heroes}
    dead = (body for body in table.figures.values() if body.revivable and not body.knocked_out)
    return [body for body in dead if body.id not in borne]


def too_many_zombies(table: DungeoneerTable, caster: Combatant) -> str:
    """Why it can raise no more, if so. A Wizard keeps one, and a Necromancer four (DG-26)."""
    settings = table.settings
    necromancer = "create-zombies" in caster.abilities
    most = settings.necromancer_zombies if necromancer else settings.wizard_zombies
    if sum(friend.raised_by == caster.id for friend in table.friends(caster)) < most:
        return ""
    return f"{caster.name} can keep no more than {counted(most, 'Zombie')}."


def cast_at(table: DungeoneerTable, caster: Combatant, spell: str, foe: Combatant) -> Play[None]:
    """A hostile spell. To resist, the foe must roll more than the caster (DG-22)."""
    table.clock.note_activity()
    give_away(table, caster, foe)
    if foe.is_monster:
        note_attacker(table, foe, caster)
    else:
        # Even in the dark, the heroes can tell where it came from.
        caster.last_seen, caster.met = caster.tile, True
    roll = rolls.roll_d6(table, caster, rolls.casting_bonus(caster), "to cast")
    resistance = rolls.roll_d6(table, foe, foe.magic, "to resist")
    margin = roll.total - resistance.total
    works = margin >= 0
    words = caster, f"casts {lists.SPELL_NAMES[spell]} at", foe
    verdict = "It works" if works else "Resisted"
    note = "" if margin else "A tie goes to the caster"
    table.log.append(Said(words, note, "plain", False, roll, resistance, verdict, not works))
    if works and spell == lists.FIEND:
        yield from _bolt(table, caster, foe)
    elif foe.dormant:
        harm.wake(table, foe)
    if works and spell != lists.FIEND:
        _put_under_spell(table, caster, spell, foe)


def _bolt(table: DungeoneerTable, caster: Combatant, foe: Combatant) -> Play[None]:
    hits = table.settings.fiend_damage
    if rolls.turns_bolts(table, foe):
        table.say(foe, "is unharmed", note="Dragonscale turns the bolt", private=False)
        harm.wake(table, foe)
        return
    table.credit(caster, "hit")
    if harm.hurt(table, foe, caster.id, "the bolt", hits) and foe.toughness == 1:
        yield from offer_run_away(table, foe, caster)


def _put_under_spell(table: DungeoneerTable, caster: Combatant, spell: str, foe: Combatant) -> None:
    """Sleep, Daze or Blind, counting this turn as its first. It replaces an earlier casting."""
    table.credit(caster, "help")
    if spell == lists.SLEEP:
        foe.active_spells.pop(harm.SLEEPING_ON, None)
        foe.active_spells[lists.SLEEP] = table.clock.turn + 1
        foe.asleep, foe.holy, foe.last_saw_hero_at = True, False, NOWHERE
        table.say(foe, "falls asleep", private=False)
    elif spell == lists.BLIND and BLIND_FOR_GOOD in table.delve.house_rules:
        foe.active_spells[lists.BLIND] = harm.FOR_GOOD
        table.say(foe, "is blinded for good", private=False)
    else:
        face = table.dice.roll(6, caster, "for how long the spell lasts")
        foe.active_spells[spell] = table.clock.turn + face - 1
        rolls.log_duration(table, foe, "is dazed" if spell == lists.DAZE else "is blinded", face)
    if spell == lists.BLIND:
        foe.sensed = ()
    update_spotting(foe)


def create_zombie(table: DungeoneerTable, caster: Combatant, body: Combatant) -> None:
    """The Zombie is on its maker's side, and does nothing until next turn (DG-24)."""
    zombie = summon(table, "zombie", caster.side, body.tile)
    note = "" if zombie else "There is no room for it to stand"
    table.say(caster, "casts Create Zombie on the body of", body, note=note)
    if zombie is None:
        return
    table.credit(caster, "help")
    body.risen = True
    zombie.raised_by, zombie.busy_in = caster.id, table.clock.turn
    zombie.last_saw_hero_at = caster.last_saw_hero_at
    table.clock.note_activity()
    update_sight(table)


class CastSpell(Action["SpellTurn"]):
    """Casting one of the nine spells, whose id is its verb."""

    def __init__(self, spell: str) -> None:
        self.verb, self.name = spell, lists.SPELL_NAMES[spell]

    def allows(self, turn: "SpellTurn", choice: Choice) -> bool:
        castable = self.verb in turn.spells and not choice.amount
        return castable and self.is_target(turn, choice.target)

    def is_target(self, turn: "SpellTurn", target: int) -> bool:
        return target in self.targets(turn)

    def choices(self, turn: "SpellTurn") -> Iterable[Choice]:
        return super().choices(turn) if self.verb in turn.spells else ()

    def why_not(self, turn: "SpellTurn", choice: Choice) -> str:
        if choice.amount:
            return ""
        if self.verb not in turn.figure.spells:
            return f"{turn.figure.name} does not have the {self.name} card."
        if self.verb not in turn.spells:
            return f"{turn.figure.name} cast {self.name} last turn."
        return self.wrong_target(turn)

    @abstractmethod
    def wrong_target(self, turn: "SpellTurn") -> str:
        """The refusal for a caster who could cast it at something else."""


class HostileSpell(CastSpell):
    def targets(self, turn: "SpellTurn") -> list[int]:
        return [foe.id for foe in turn.foes]

    def is_target(self, turn: "SpellTurn", target: int) -> bool:
        return turn.table.figures.get(target) in turn.foes

    def wrong_target(self, turn: "SpellTurn") -> str:
        return f"{turn.figure.name} must be able to see an enemy to cast a spell at it."

    def option(self, turn: "SpellTurn", choice: Choice) -> Option:
        foe = turn.table.figures[choice.target]
        odds = odds_of_spell(turn.table, turn.figure, self.verb, foe)
        return figure_option(choice, foe, f"{self.name}: {foe.name}", odds)

    def do(self, turn: "SpellTurn", choice: Choice) -> Play[None]:
        return cast_at(turn.table, turn.figure, self.verb, turn.table.figures[choice.target])


class Ward(CastSpell):
    def wrong_target(self, turn: "SpellTurn") -> str:
        return f"{self.name} works only on its caster."

    def option(self, turn: "SpellTurn", choice: Choice) -> Option:
        return Option(choice, f"Cast {self.name}")

    def do(self, turn: "SpellTurn", choice: Choice) -> None:
        cast_ward(turn.table, turn.figure, self.verb)


class CreateZombie(CastSpell):
    def targets(self, turn: "SpellTurn") -> list[int]:
        return [body.id for body in turn.bodies]

    def wrong_target(self, turn: "SpellTurn") -> str:
        reason = "A Zombie is made from a body beside the caster, and not an Undead one."
        return too_many_zombies(turn.table, turn.figure) or reason

    def option(self, turn: "SpellTurn", choice: Choice) -> Option:
        return option_to_raise(turn.table.figures[choice.target])

    def do(self, turn: "SpellTurn", choice: Choice) -> None:
        create_zombie(turn.table, turn.figure, turn.table.figures[choice.target])


class TeleportSpell(CastSpell):
    def targets(self, turn: "SpellTurn") -> list[Tile]:
        return landings(turn.table, turn.figure)

    def is_target(self, turn: "SpellTurn", target: int) -> bool:
        return can_land(turn.table, turn.figure, target)

    def wrong_target(self, turn: "SpellTurn") -> str:
        return f"{turn.figure.name} can teleport only to an empty square in sight."

    def option(self, turn: "SpellTurn", choice: Choice) -> Option:
        return Option(choice, "Teleport here", "square", (choice.target,))

    def do(self, turn: "SpellTurn", choice: Choice) -> Play[None]:
        turn.table.say(turn.figure, f"casts {self.name}")
        turn.table.credit(turn.figure, "help")
        yield from teleport(turn.table, turn.figure, choice.target)
        update_sight(turn.table)


class SpellTurn(PhaseTurn):
    __slots__ = ("bodies", "foes", "spells")
    actions = by_verb(
        *map(HostileSpell, lists.HOSTILE),
        *map(Ward, lists.WARDS),
        *(CreateZombie(lists.RAISE), Pass(), Wait(), GiveGo(), TeleportSpell(lists.TELEPORT)),
    )

    def __init__(self, table: DungeoneerTable, figure: Combatant, may_wait: bool) -> None:
        self.table, self.figure, self.may_wait = table, figure, may_wait
        self.spells, self.queue = figure.spells, ()
        if NO_SPELL_TWICE in table.delve.house_rules and figure.cast_in == table.clock.turn - 1:
            self.spells = tuple(spell for spell in self.spells if spell != figure.last_spell)
        self.foes = sees(table, figure)
        raises = lists.RAISE in self.spells and not too_many_zombies(table, figure)
        self.bodies = bodies_beside(table, figure) if raises else []

    def yet_to_go(self) -> list[Combatant]:
        able = (other for other in self.queue if other.tiles and not (other.asleep or other.holy))
        return [other for other in able if SpellTurn(self.table, other, False).possible()]

    def possible(self) -> bool:
        for spell in self.spells:
            if self.foes if spell in lists.HOSTILE else spell != lists.RAISE or self.bodies:
                return True
        return False

    def prompt(self) -> Phrase:
        return phrase(self.figure, " can cast a spell.")

    def options(self) -> Iterator[Option]:
        """Hostile spells and wards come in the order of the caster's cards."""
        cards = [spell for spell in self.spells if spell in lists.HOSTILE + lists.WARDS]
        for verb in (*cards, lists.RAISE, PASS.verb, WAIT.verb, lists.TELEPORT):
            yield from self.actions[verb].options(self)

    def pass_label(self) -> str:
        return "No spell"

    def do(self, choice: Choice) -> Play[None]:
        if choice.verb in lists.SPELL_NAMES:
            self.figure.cast_in, self.figure.last_spell = self.table.clock.turn, choice.verb
        return super().do(choice)

    def pointing_at(self, tile: Tile) -> str:
        for body in self.table.figures.values() if lists.RAISE in self.spells else ():
            if body.fallen and body.tile == tile and tile not in self.table.occupant:
                return self.why_not(Choice(lists.RAISE))
        if lists.TELEPORT in self.spells and tile not in self.table.occupant:
            return self.why_not(Choice(lists.TELEPORT))
        if any(spell in lists.HOSTILE for spell in self.spells):
            return f"{self.figure.name} sees no enemy there."
        return f"{self.figure.name} has no spell to aim at an enemy."


def option_to_raise(body: Combatant) -> Option:
    tiles = footprint(body.tile, body.size)
    return Option(Choice(lists.RAISE, body.id), f"Raise {body.name} as a Zombie", "thing", tiles)


def spell_phase(table: DungeoneerTable) -> Play[None]:
    harm.as_spells_begin(table)
    yield from _side_casts(table, [hero for hero in table.heroes if hero.spells])
    for hero in table.heroes[:]:
        if "heal-toughness" in hero.abilities or "holy-light" in hero.abilities:
            yield from pray(table, hero)
    if casters := [m for m in table.monsters if m.spells and m.last_saw_hero_at]:
        yield from _side_casts(table, casters)


def _side_casts(table: DungeoneerTable, queue: list[Combatant]) -> Play[None]:
    waited: list[Combatant] = []
    while queue:
        caster = queue.pop(0)
        if not caster.tiles or caster.asleep or caster.holy:
            continue
        turn = SpellTurn(table, caster, bool(queue) and caster not in waited)
        turn.queue = queue
        if not turn.possible() or (choice := (yield turn)) == PASS:
            continue
        if choice is AGAIN:
            queue.insert(0, caster)
        elif choice == WAIT:
            queue.append(caster)
            waited.append(caster)
        elif choice.verb == GIVE_GO:
            put_first(queue, caster, choice)
        else:
            yield from turn.do(choice)


class ExploringSpellTurn(SpellTurn):
    __slots__ = ()
    between_actions = False


def _able_casters(table: DungeoneerTable, leader: Combatant) -> list[Combatant]:
    casters = (hero for hero in table.heroes if hero.spells and not (hero.asleep or hero.holy))
    return [hero for hero in casters if SpellTurn(table, hero, False).possible()]


def _cast_exploring(table: DungeoneerTable, leader: Combatant, caster: Combatant) -> Play[None]:
    """A spell between fights. The turn goes on, so a ward still holds at the next door."""
    turn = ExploringSpellTurn(table, caster, False)
    if (spell := (yield turn)) != PASS:
        if caster.cast_in == table.clock.turn:
            table.clock.spend(1)
        yield from turn.do(spell)
        if spell.verb in lists.HOSTILE and table.monsters:
            start_fight(table)


CAST_A_SPELL = FigureButton("cast", "{} casts a spell…", _able_casters, _cast_exploring)


class RaiseABody(Action[Exploring]):
    verb = lists.RAISE

    def targets(self, turn: Exploring) -> list[int]:
        dead = bodies(turn.table) if zombie_maker(turn.table) else ()
        return [body.id for body in dead if body.tile in turn.table.known.seen]

    def spots(self, turn: Exploring, choice: Choice) -> Collection[Tile]:
        table, body = turn.table, turn.table.figures[choice.target]
        ring = table.board.ring(footprint(body.tile, body.size), table.door_states)
        return ring & table.known.seen

    def option(self, turn: Exploring, choice: Choice) -> Option:
        return option_to_raise(turn.table.figures[choice.target])

    def do(self, turn: Exploring, choice: Choice) -> Play[None]:
        table = turn.table
        caster = zombie_maker(table)
        if caster and (yield from step_up(table, caster, self.spots(turn, choice))):
            yield from SpellTurn(table, caster, False).do(choice)
        table.clock.spend(1)


def zombie_maker(table: DungeoneerTable) -> Combatant | None:
    able = (hero for hero in table.present if lists.RAISE in hero.spells and not hero.asleep)
    return next((hero for hero in able if not too_many_zombies(table, hero)), None)
