"""Phase 4: poison, then one attack each, or whatever a monster does instead."""

from collections.abc import Sequence

from designer.engine.board.board import Area
from designer.engine.board.grid import Tile
from designer.engine.core.action import Action, by_verb, figure_option
from designer.engine.core.choices import AGAIN, Choice, Odds, Option, Play
from designer.engine.core.words import Phrase, Span, phrase
from designer.engine.fight.turn import WAIT
from designer.engine.fight.whose_go import GIVE_GO, GiveGo, put_first
from designer.engine.rules.characters.morale import check_morale
from designer.rulesets.dungeoneer.book.lists import DAZE
from designer.rulesets.dungeoneer.book.settings import BREATH_AND_TALONS, LATE_POISON, MEEK_HENCHMEN
from designer.rulesets.dungeoneer.rules import rolls
from designer.rulesets.dungeoneer.rules.actions.turn import Pass, PhaseTurn, Wait
from designer.rulesets.dungeoneer.rules.harm import hurt, poison, recover, strike, wake
from designer.rulesets.dungeoneer.rules.movement import stealth
from designer.rulesets.dungeoneer.rules.movement.ranges import targets_from
from designer.rulesets.dungeoneer.rules.movement.steps import offer_run_away, run_away
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable
from designer.text import counted, listed

ATTACK, BREATHE = "attack", "breathe"
REGENERATE = Choice("regenerate")


class Attack(Action["AttackTurn"]):
    verb = ATTACK

    def targets(self, turn: "AttackTurn") -> list[int]:
        return [foe.id for foe in turn.foes]

    def allows(self, turn: "AttackTurn", choice: Choice) -> bool:
        return not choice.amount and turn.table.figures.get(choice.target) in turn.foes

    def why_not(self, turn: "AttackTurn", choice: Choice) -> str:
        foe = turn.table.figures.get(choice.target)
        return turn.pointing_at(foe.tile) if foe and foe.tiles else ""

    def option(self, turn: "AttackTurn", choice: Choice) -> Option:
        foe = turn.table.figures[choice.target]
        label = f"{'Shoot' if turn.shooting else 'Attack'} {foe.name}"
        return figure_option(choice, foe, label, rolls.odds_of_attack(turn.table, turn.figure, foe))

    def do(self, turn: "AttackTurn", choice: Choice) -> Play[None]:
        table, foe = turn.table, turn.table.figures[choice.target]
        if (yield from attack(table, turn.figure, foe, turn.shooting)) and foe.toughness == 1:
            yield from offer_run_away(table, foe, turn.figure)


class Breathe(Action["AttackTurn"]):
    verb = BREATHE

    def targets(self, turn: "AttackTurn") -> list[int]:
        return [area.first for area in turn.areas]

    def option(self, turn: "AttackTurn", choice: Choice) -> Option:
        table, dragon, area = turn.table, turn.figure, turn.table.board.areas[choice.target]
        place = f"room {area.room.number}" if area.room else "the passage"
        caught = [f.name for f in caught_in(table, area) if stealth.notices(dragon, f)]
        hits = counted(table.settings.breath_damage, "hit")
        odds = Odds(1.0, "to hit", (f"{hits} on {listed(caught or ['anybody there'])}",))
        return Option(choice, f"Breathe on {place}", odds=odds)

    def do(self, turn: "AttackTurn", choice: Choice) -> Play[None]:
        return breathe(turn.table, turn.figure, turn.table.board.areas[choice.target])


class Regenerate(Action["AttackTurn"]):
    verb = REGENERATE.verb

    def targets(self, turn: "AttackTurn") -> list[int]:
        return [0] if turn.may_regenerate else []

    def option(self, turn: "AttackTurn", choice: Choice) -> Option:
        missing = turn.figure.full - turn.figure.toughness
        return Option(choice, f"Regenerate {min(turn.table.settings.regenerate, missing)}")

    def do(self, turn: "AttackTurn", choice: Choice) -> None:
        recover(turn.table, turn.figure, turn.table.settings.regenerate, "regenerates")


class AttackTurn(PhaseTurn):
    __slots__ = ("areas", "foes", "may_regenerate", "shooting")
    actions = by_verb(Attack(), Breathe(), Regenerate(), Pass(), Wait(), GiveGo())

    def __init__(
        self, table: DungeoneerTable, figure: Combatant, foes: list[Combatant], shooting: bool
    ) -> None:
        self.table, self.figure, self.foes, self.shooting = table, figure, foes, shooting
        self.areas: Sequence[Area] = ()
        """The areas that it could fill with its breath."""
        self.may_regenerate = self.may_wait = False

    def yet_to_go(self) -> list[Combatant]:
        return [other for other in self.queue if _attack_turn(self.table, other)]

    def prompt(self) -> Phrase:
        if self.shooting:
            arrows = Span(counted(self.figure.arrows, "arrow"), stressed=True)
            return phrase(self.figure, " can shoot, and has ", arrows, ". Pick a target.")
        ways = ["attack"] * bool(self.foes) + ["breathe fire"] * bool(self.areas)
        ways += ["regenerate"] * self.may_regenerate
        pick = " Pick a target." if self.foes else ""
        return phrase(self.figure, f" can {' or '.join(ways)}.", pick)

    def pass_label(self) -> str:
        return "Hold back"

    def pointing_at(self, tile: Tile) -> str:
        table, figure, name = self.table, self.figure, self.figure.name
        foe = table.occupant.get(tile)
        if foe is None or foe.side == figure.side or (foe.is_monster and not foe.in_sight):
            return f"{name} sees no enemy there."
        if not stealth.notices(figure, foe):
            return f"{name} has not noticed {foe.name}."
        if DAZE in figure.active_spells:
            return f"{name} is dazed, and cannot attack."
        if self.shooting:
            return f"{name} has no clear shot at {foe.name}."
        if foe not in table.foes_beside(figure):
            busy = ", who cannot shoot with an enemy so near" if figure.arrows else ""
            return f"{foe.name} is not next to {name}{busy}."
        if figure.hired:
            return f"{name} is only hired, and strikes only at whoever attacked last turn."
        return f"{name} has already attacked this turn."


def combat_phase(table: DungeoneerTable) -> Play[None]:
    """Poison bites, then everybody attacks once, heroes first (DG-38, DG-57)."""
    late = LATE_POISON in table.delve.house_rules
    if not late:
        _poison_bites(table)
    yield from _side_attacks(table, table.heroes)
    if table.board.wavering:
        check_morale(table)
    yield from _side_attacks(table, table.monsters)
    if late:
        _poison_bites(table)


def _poison_bites(table: DungeoneerTable) -> None:
    for figure in (*table.heroes, *table.monsters):
        if figure.poisoned_by and figure.poisoned_in < table.clock.turn and figure.tiles:
            hurt(table, figure, figure.poisoned_by, "poison", max(figure.doses, 1))


def _side_attacks(table: DungeoneerTable, side: list[Combatant]) -> Play[None]:
    queue = side[:] if table.monsters else []
    waited: list[Combatant] = []
    while queue:
        figure = queue.pop(0)
        if (turn := _attack_turn(table, figure)) is None:
            continue
        if (not table.attended and _is_obvious(turn)) if figure.is_monster else _fights_on(turn):
            choice = Choice(ATTACK, turn.foes[0].id)
        elif figure.means_to_fight[0] == table.clock.turn and _can_strike_as_meant(turn):
            choice = Choice(ATTACK, figure.means_to_fight[1])
        else:
            turn.may_wait, turn.queue = bool(queue) and figure not in waited, queue
            choice = yield turn
        if choice is AGAIN:
            queue.insert(0, figure)
            continue
        yield from turn.actions[choice.verb].do(turn, choice) or ()
        if choice == WAIT:
            queue.append(figure)
            waited.append(figure)
        elif choice.verb == GIVE_GO:
            put_first(queue, figure, choice)
        if turn.areas and BREATH_AND_TALONS in table.delve.house_rules:
            if choice.verb == ATTACK:
                figure.struck_in = table.clock.turn
            if choice.verb in (ATTACK, BREATHE):
                queue.insert(0, figure)


def _can_strike_as_meant(turn: AttackTurn) -> bool:
    """If its foe has fallen or run, a figure that stayed to fight is asked after all."""
    return not turn.shooting and any(foe.id == turn.figure.means_to_fight[1] for foe in turn.foes)


def _is_obvious(turn: AttackTurn) -> bool:
    """A monster with one foe, and nothing to lose by striking, is not asked."""
    foes = turn.foes
    other_options = turn.areas or turn.may_regenerate or turn.figure.hidden
    return len(foes) == 1 and not (other_options or foes[0].asleep or foes[0].active_spells)


def _fights_on(turn: AttackTurn) -> bool:
    """A hero who was told to stay and fight is asked only if there is something to weigh."""
    table, hero, foes = turn.table, turn.figure, turn.foes
    if table.state.all_fight_in != table.clock.turn or len(foes) != 1:
        return False
    return not (
        turn.shooting or hero.hidden or foes[0].asleep or rolls.terrifies(table, foes[0], hero)
    )


def _attack_turn(table: DungeoneerTable, figure: Combatant) -> AttackTurn | None:
    idle = figure.asleep or figure.dormant or figure.holy or figure.harmless
    if idle or not figure.tiles or figure.busy_in == (now := table.clock.turn):
        return None
    dazed, shooting = DAZE in figure.active_spells, False
    foes = [] if dazed or figure.struck_in == now else stealth.opponents(table, figure)
    if figure.hired:
        # Henchmen only defend themselves (DG-86).
        meek = MEEK_HENCHMEN in table.delve.house_rules
        provoked = figure.attacked_in == now - 1 and not meek
        foes = [foe for foe in foes if provoked and foe.id in figure.attackers]
    elif not foes and figure.arrows and not dazed:
        foes, shooting = targets_from(table, figure, figure.tile, stealth.sees(table, figure)), True
    if figure.is_monster and (abilities := figure.abilities):
        may_regenerate = "regenerate" in abilities and figure.toughness < figure.full
        breathes = "dragonbreath" in abilities and figure.last_saw_hero_at and not dazed
        has_breath = breathes and figure.out_of_breath_until < now
        areas = within_breath(table, figure) if has_breath else ()
        if may_regenerate or areas:
            turn = AttackTurn(table, figure, foes, False)
            turn.may_regenerate, turn.areas = may_regenerate, areas
            return turn
    return AttackTurn(table, figure, foes, shooting) if foes else None


def attack(
    table: DungeoneerTable, attacker: Combatant, foe: Combatant, shooting: bool
) -> Play[bool]:
    """One blow (DG-39, DG-40). True if it wounds."""
    table.clock.note_activity()
    if attacker.hidden or foe.active_spells:
        stealth.give_away(table, attacker, foe)
    if rolls.terrifies(table, foe, attacker) and not _braves(table, attacker, foe):
        yield from run_away(table, attacker, foe, must=True)
        return False
    attacker.arrows -= shooting
    note_attacker(table, foe, attacker)
    manner = "shoots" if shooting else "attacks"
    if rolls.immune_to(table, foe, attacker):
        note = "Only a magic weapon gets through Dragonscale"
        table.say(attacker, manner, foe, note=note, private=False)
        wake(table, foe)
        return False
    lost = strike(table, attacker.id, attacker.attack, foe, manner)
    if lost and "poisonous" in attacker.abilities:
        poison(table, foe, attacker.id)
    if lost and "sucker" in attacker.abilities:
        recover(table, attacker, lost, "feeds on the wound")
    return lost > 0


def note_attacker(table: DungeoneerTable, figure: Combatant, attacker: Combatant) -> None:
    """Note who has attacked a figure this turn."""
    earlier = figure.attackers if figure.attacked_in == table.clock.turn else ()
    figure.attackers, figure.attacked_in = (*earlier, attacker.id), table.clock.turn


def _braves(table: DungeoneerTable, attacker: Combatant, foe: Combatant) -> bool:
    """The attacker must win a contest of Magic. A tie loses (DG-33)."""
    roll = rolls.roll_d6(table, attacker, attacker.magic, "to face a terror")
    terror = rolls.roll_d6(table, foe, foe.magic, "to terrify")
    won = roll.total > terror.total
    words, verdict = (attacker, "faces the terror of", foe), "Stands firm" if won else "Terrified"
    table.rolled(*words, roll=roll, against=terror, verdict=verdict, failed=not won, private=False)
    if won and foe.id not in attacker.braved:
        attacker.braved += (foe.id,)
    return won


def within_breath(table: DungeoneerTable, dragon: Combatant) -> list[Area]:
    """Where it can breathe: its own area, and any through an open door beside it (DG-55)."""
    board = table.board
    tiles = (*dragon.tiles, *table.in_order(board.ring(dragon.tiles, table.door_states)))
    return list({board.areas[tile].first: board.areas[tile] for tile in tiles}.values())


def caught_in(table: DungeoneerTable, area: Area) -> list[Combatant]:
    """Whoever breathes fire is proof against it."""
    figures = (f for f in (*table.heroes, *table.monsters) if "dragonbreath" not in f.abilities)
    return [figure for figure in figures if not area.tiles.isdisjoint(figure.tiles)]


def breathe(table: DungeoneerTable, dragon: Combatant, area: Area) -> Play[None]:
    """Dragonbreath needs no roll, and spares nobody but dragons."""
    table.clock.note_activity()
    stealth.unhide(table, dragon)
    caught = caught_in(table, area)
    unfelt = dragon.unseen and all(figure.is_monster for figure in caught)
    table.say(dragon, "breathes fire", private=unfelt)
    hits = table.settings.breath_damage
    burnt = [f for f in caught if f.tiles and hurt(table, f, dragon.id, "the flames", hits)]
    if BREATH_AND_TALONS in table.delve.house_rules:
        face = table.dice.roll(6, dragon, "to recover its breath", secret=True)
        rolls.log_duration(table, dragon, "is out of breath", face, private=True)
        dragon.out_of_breath_until = table.clock.turn + face
    for figure in burnt:
        if figure.toughness == 1 and figure.tiles:
            yield from offer_run_away(table, figure, dragon)
