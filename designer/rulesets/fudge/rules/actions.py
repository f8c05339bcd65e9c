"""The actions of a fight. A figure takes one, which ends its turn (FU-R6)."""

from collections.abc import Iterator
from dataclasses import replace

from designer.engine.board.grid import NOWHERE, Tile, distance, footprint
from designer.engine.core.action import Action, Turn, figure_option
from designer.engine.core.choices import Choice, Odds, Option, Play
from designer.engine.core.simple_actions import FigureAction, PlainAction
from designer.engine.fight.turn import known_foes
from designer.engine.rules.awareness import update_sight, wake_up
from designer.engine.rules.figures import carried_by
from designer.engine.rules.free_squares import has_room
from designer.engine.rules.movement import change_places, land
from designer.engine.rules.treasure import take_loot
from designer.rulebook.dice import Roll
from designer.rulesets.fudge.book.lists import SPELL_INFO
from designer.rulesets.fudge.book.odds import GREAT
from designer.rulesets.fudge.book.wounds import AFRAID, DYING
from designer.rulesets.fudge.rules import magic, rolls
from designer.rulesets.fudge.rules.attack import attack, attack_odds
from designer.rulesets.fudge.rules.hazards import burn, cauterise, tend
from designer.rulesets.fudge.rules.light import blind, has_fire
from designer.rulesets.fudge.rules.movement import climb, climbing_odds, is_below, stop_hiding
from designer.rulesets.fudge.rules.state import FudgeFigure, FudgeTable

FudgeTurn = Turn[FudgeFigure, FudgeTable]


class Attack(Action[FudgeTurn]):
    """A blow or a shot. Its amount is the weapon's place in the figure's `weapons`."""

    verb = "attack"

    def choices(self, turn: FudgeTurn) -> list[Choice]:
        return sensible_attacks(turn.table, turn.figure, known_foes(turn.table, turn.figure))

    def allows(self, turn: FudgeTurn, choice: Choice) -> bool:
        return choice in attacks(turn.table, turn.figure, known_foes(turn.table, turn.figure))

    def why_not(self, turn: FudgeTurn, choice: Choice) -> str:
        foe = turn.table.figures.get(choice.target)
        if not foe or foe.unseen:
            return ""
        where = "overhead, out of reach" if foe.flying else f"out of {turn.figure.name}’s reach"
        return f"{foe.name} is {where}."

    def option(self, turn: FudgeTurn, choice: Choice) -> Option:
        table, figure = turn.table, turn.figure
        foe, weapon = table.figures[choice.target], figure.weapons[choice.amount]
        label = f"{'Shoot' if weapon.missile else 'Attack'} {foe.name}"
        label += f" ({weapon.name})" if figure.is_hero else ""
        return figure_option(choice, foe, label, attack_odds(table, figure, foe, weapon))

    def do(self, turn: FudgeTurn, choice: Choice) -> None:
        table, figure = turn.table, turn.figure
        attack(table, figure, table.figures[choice.target], figure.weapons[choice.amount])


class Drop(Action[FudgeTurn]):
    """A monster overhead falls on a hero (FU-52). With no target, a die picks one."""

    verb = "drop"

    def targets(self, turn: FudgeTurn) -> list[int]:
        victims = drop_targets(turn.table, turn.figure)
        return [0, *victims] if victims else []

    def option(self, turn: FudgeTurn, choice: Choice) -> Option:
        if not choice.target:
            return Option(choice, "Drop on somebody at random")
        foe = turn.table.figures[choice.target]
        chance = attack_odds(turn.table, turn.figure, foe, turn.figure.weapons[0])
        return figure_option(choice, foe, f"Drop on {foe.name}", chance)

    def do(self, turn: FudgeTurn, choice: Choice) -> Play[None]:
        table, monster = turn.table, turn.figure
        landings = drop_targets(table, monster)
        victim = table.figures[choice.target or self._at_random(table, monster, list(landings))]
        monster.flying = False
        if landings[victim.id] != monster.tile:
            yield from land(table, monster, landings[victim.id])
        update_sight(table)
        table.say(monster, "drops on", victim, private=False)
        if monster.tiles:
            attack(table, monster, victim, monster.weapons[0])

    def _at_random(self, table: FudgeTable, monster: FudgeFigure, victims: list[int]) -> int:
        """Up to six victims have two faces each. More share a D20, rolled until it names one."""
        if len(victims) == 1:
            return victims[0]
        each, sides = (2, 2 * len(victims)) if len(victims) <= 6 else (1, 20)
        why = "to choose its prey"
        while (face := table.dice.roll(sides, monster, why)) > each * len(victims):
            why = f"again, for {len(victims)} or less"
        victim = table.figures[victims[(face - 1) // each]]
        die = Roll((face,), 0, monster.side, sides)
        table.rolled(monster, "picks on", victim, roll=die, tone="quiet", private=False)
        return victim.id


def _can_cling(table: FudgeTable, monster: FudgeFigure) -> bool:
    return "drops" in monster.abilities and not monster.flying


def _cling(table: FudgeTable, monster: FudgeFigure) -> None:
    """A monster that has dropped goes back to the ceiling."""
    monster.flying = True
    table.say(monster, "climbs out of reach")


def _bodies(table: FudgeTable, monster: FudgeFigure) -> list[FudgeFigure]:
    """The helpless heroes that a monster could change places with, so that none bars a way."""
    near = table.foes_beside(monster) if monster.is_monster and monster.pace else ()
    fallen = (hero for hero in near if hero.helpless and hero.tile not in table.board.trap_at)
    small = len(monster.tiles) == 1 and monster.tile not in table.board.trap_at
    return [hero for hero in fallen if small and len(hero.tiles) == 1]


def _step_over(table: FudgeTable, monster: FudgeFigure, hero: FudgeFigure) -> None:
    change_places(table, monster, hero)
    table.clock.note_activity()
    update_sight(table)


def _at_hand(table: FudgeTable, hero: FudgeFigure) -> list[FudgeFigure]:
    return [hero, *carried_by(table, hero), *table.friends_beside(hero)] if hero.is_hero else []


def _slimed_friends(table: FudgeTable, hero: FudgeFigure) -> list[FudgeFigure]:
    return [friend for friend in _at_hand(table, hero) if friend.slimed and has_fire(table)]


def _slimes(table: FudgeTable, hero: FudgeFigure) -> list[FudgeFigure]:
    foes = table.foes_beside(hero) if hero.is_hero else ()
    return [foe for foe in foes if "slime" in foe.abilities and foe.in_sight and has_fire(table)]


def _dying_friends(table: FudgeTable, hero: FudgeFigure) -> list[FudgeFigure]:
    return [friend for friend in _at_hand(table, hero) if DYING in friend.effects]


class Climb(Action[FudgeTurn]):
    verb = "climb"

    def targets(self, turn: FudgeTurn) -> list[int]:
        pits = turn.table.known.traps.values() if turn.figure.is_hero else ()
        return [pit.id for pit in pits if is_below(turn.table, turn.figure, pit)]

    def option(self, turn: FudgeTurn, choice: Choice) -> Option:
        chance = climbing_odds(turn.table, turn.figure, turn.table.known.traps[choice.target])
        return Option(choice, "Climb out of the pit", odds=chance)

    def do(self, turn: FudgeTurn, choice: Choice) -> Play[None]:
        return climb(turn.table, turn.figure, turn.figure, turn.table.known.traps[choice.target])


def _turning_odds(table: FudgeTable, cleric: FudgeFigure) -> Odds:
    return rolls.check_odds(table, cleric, rolls.LUCK, GREAT, "to turn them")


def _turn_undead(table: FudgeTable, cleric: FudgeFigure) -> None:
    """A Cleric puts the undead to flight, once a fight (FU-17, FU-R14)."""
    undead, cleric.has_turned = undead_near(table, cleric), True
    if rolls.check(table, cleric, rolls.LUCK, GREAT, "to turn the undead"):
        until = rolls.roll_duration(table, cleric, "the turning")
        table.credit(cleric, "help")
        for foe in undead:
            wake_up(table, foe, cleric.tile)
            foe.effects[AFRAID] = until
            table.say(foe, "is turned, and flees", private=False)


def _can_hide(table: FudgeTable, thief: FudgeFigure) -> bool:
    return "thief" in thief.abilities and not (thief.hidden or table.foes_beside(thief))


def _hiding_odds(table: FudgeTable, thief: FudgeFigure) -> Odds:
    return rolls.stealth_odds(table, thief, "hide_in_shadows", "to hide")


def _hide(table: FudgeTable, thief: FudgeFigure) -> None:
    thief.hidden = thief.hiding = rolls.stealth_check(table, thief, "hide_in_shadows")


def _unaware_foes(table: FudgeTable, thief: FudgeFigure) -> list[FudgeFigure]:
    beside = table.foes_beside(thief) if "thief" in thief.abilities else ()
    unaware = (foe for foe in beside if (foe.asleep or thief.hidden) and not foe.robbed)
    return [foe for foe in unaware if foe in known_foes(table, thief)]


def _stealing_odds(table: FudgeTable, thief: FudgeFigure, foe: FudgeFigure) -> Odds:
    return rolls.stealth_odds(table, thief, "pick_pockets", "to rob it")


def _steal(table: FudgeTable, thief: FudgeFigure, foe: FudgeFigure) -> Play[None]:
    if not rolls.stealth_check(table, thief, "pick_pockets", f"on {foe.name}"):
        wake_up(table, foe, thief.tile)
        stop_hiding(table, thief)
        return
    foe.robbed = True
    if loot := table.spawn(foe.id).loot:
        table.credit(thief, "find")
        table.known.loot[foe.id] = replace(loot, is_body=True)
        yield from take_loot(table, thief, table.known.loot[foe.id])
    else:
        table.say(thief, "finds nothing on", foe)


class SpellAction(Action[FudgeTurn]):
    """An action on a spell. The verb of a choice is the action's, followed by the spell's id."""

    def spell(self, choice: Choice) -> str:
        return choice.verb.removeprefix(self.verb)


class StartScroll(SpellAction):
    """The first round of reading a scroll. The second is a `Cast`."""

    verb = magic.READ

    def choices(self, turn: FudgeTurn) -> list[Choice]:
        ready = magic.castable(turn.table, turn.figure)
        unread = (spell for spell in magic.scrolls(turn.table, turn.figure) if spell not in ready)
        return [Choice(magic.READ + spell) for spell in unread]

    def option(self, turn: FudgeTurn, choice: Choice) -> Option:
        name = SPELL_INFO[self.spell(choice)].name
        return Option(choice, f"Start on the scroll of {name} ({magic.READING_ROUNDS} rounds)")

    def do(self, turn: FudgeTurn, choice: Choice) -> None:
        turn.figure.task, turn.figure.task_rounds = choice.verb, 1
        name = SPELL_INFO[self.spell(choice)].name
        turn.table.say(turn.figure, f"begins to read the scroll of {name}")


class Cast(SpellAction):
    verb = magic.CAST

    def choices(self, turn: FudgeTurn) -> Iterator[Choice]:
        for spell in magic.castable(turn.table, turn.figure):
            for target in magic.spell_targets(turn.table, turn.figure, spell):
                yield Choice(magic.CAST + spell, target)

    def option(self, turn: FudgeTurn, choice: Choice) -> Option:
        return magic.cast_option(turn.table, turn.figure, self.spell(choice), choice.target)

    def do(self, turn: FudgeTurn, choice: Choice) -> Play[None]:
        caster, spell = turn.figure, self.spell(choice)
        read = caster.task == magic.READ + spell
        return magic.cast(turn.table, caster, spell, choice.target, read)


class Study(SpellAction):
    """One round of memorising a spell."""

    verb = magic.STUDY

    def choices(self, turn: FudgeTurn) -> list[Choice]:
        hero = turn.figure
        return [] if hero.memorised else [Choice(magic.STUDY + spell) for spell in hero.spell_book]

    def option(self, turn: FudgeTurn, choice: Choice) -> Option:
        name, number = SPELL_INFO[self.spell(choice)].name, self._round(turn.figure, choice)
        return Option(choice, f"Memorise {name} (round {number} of {magic.STUDY_ROUNDS})")

    def do(self, turn: FudgeTurn, choice: Choice) -> None:
        hero, spell, number = turn.figure, self.spell(choice), self._round(turn.figure, choice)
        if number == magic.STUDY_ROUNDS:
            hero.task = ""
            magic.memorise(turn.table, hero, spell)
        else:
            hero.task, hero.task_rounds = choice.verb, number
            turn.table.say(hero, f"studies {SPELL_INFO[spell].name}")

    def _round(self, hero: FudgeFigure, choice: Choice) -> int:
        return hero.task_rounds + 1 if hero.task == choice.verb else 1


def attacks(table: FudgeTable, figure: FudgeFigure, foes: list[FudgeFigure]) -> Iterator[Choice]:
    """Every attack that it may make on these foes. Nobody shoots with a waking foe beside them."""
    if figure.flying and "drops" in figure.abilities:
        return
    level = (foe for foe in table.foes_beside(figure) if foe.flying == figure.flying)
    beside = [foe for foe in level if foe in foes]
    pressed = any(not (foe.helpless or foe.asleep or foe.neutral) for foe in beside)
    for place, weapon in enumerate(figure.weapons):
        if not weapon.missile:
            yield from (Choice(Attack.verb, foe.id, place) for foe in beside)
        elif not pressed and figure.shots.get(weapon.kind, 1):
            view = table.view(figure.tile) if figure.is_monster else table.sight(figure)
            for foe in foes:
                if not view.isdisjoint(foe.tiles) and not blind(table, figure, foe.tile):
                    yield Choice(Attack.verb, foe.id, place)


def sensible_attacks(
    table: FudgeTable, figure: FudgeFigure, foes: list[FudgeFigure]
) -> list[Choice]:
    """The same, but with no fists for somebody who has a hand weapon."""
    armed = any(weapon.kind and not weapon.missile for weapon in figure.weapons)
    return [c for c in attacks(table, figure, foes) if figure.weapons[c.amount].kind or not armed]


def undead_near(table: FudgeTable, cleric: FudgeFigure) -> list[FudgeFigure]:
    """The undead that it could try to turn now."""
    if "cleric" not in cleric.abilities or cleric.has_turned:
        return []
    undead = (foe for foe in known_foes(table, cleric) if "undead" in foe.abilities)
    return [foe for foe in undead if magic.is_nearby(table, cleric, foe.tile)]


def drop_targets(table: FudgeTable, monster: FudgeFigure) -> dict[int, Tile]:
    """Whom a monster overhead could drop on, and where it would land."""
    if not (monster.flying and "drops" in monster.abilities):
        return {}
    foes = (foe for foe in known_foes(table, monster) if not (foe.helpless or foe.flying))
    near = (foe for foe in foes if distance(monster.tile, foe.tile) <= monster.pace + 1)
    return {foe.id: tile for foe in near if (tile := _landing(table, monster, foe))}


def _landing(table: FudgeTable, monster: FudgeFigure, foe: FudgeFigure) -> Tile:
    ring = table.board.ring(foe.tiles, table.door_states)
    if not ring.isdisjoint(monster.tiles):
        return monster.tile
    in_view = ring & table.view(monster.tile)
    for tile in sorted(table.in_order(in_view), key=lambda tile: distance(tile, monster.tile)):
        clear = table.board.trap_at.keys().isdisjoint(footprint(tile, monster.size))
        if clear and has_room(table, tile, monster.size, monster):
            return tile
    return NOWHERE


CLING = PlainAction("cling", "Climb out of reach", _can_cling, _cling)
STEP_OVER = FigureAction("step-over", "Step over {}", _bodies, _step_over)
TURN_UNDEAD = PlainAction("turn", "Turn the undead", undead_near, _turn_undead, odds=_turning_odds)
HIDE = PlainAction("hide", "Hide in shadows", _can_hide, _hide, odds=_hiding_odds)
STEAL = FigureAction("steal", "Pick the pockets of {}", _unaware_foes, _steal, odds=_stealing_odds)
AIDS = (
    FigureAction("cauterise", "Burn the slime off {}", _slimed_friends, cauterise),
    FigureAction("burn", "Set fire to {}", _slimes, burn),
    FigureAction("tend", "Tend {}", _dying_friends, tend),
    Climb(),
)
"""What a hero can do about slime, bleeding and pits, the most pressing first."""
SPELL_ACTIONS = StartScroll(), Cast(), Study()
FIGHT_ACTIONS = Attack(), Drop(), CLING, STEP_OVER, *AIDS, TURN_UNDEAD, HIDE, STEAL, *SPELL_ACTIONS
