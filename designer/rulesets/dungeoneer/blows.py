"""One attack, with every ability that bears on it."""

from designer.engine.board import Area
from designer.engine.decisions import Play
from designer.engine.events import Did
from designer.rulesets.dungeoneer.chances import proof_against, terrifies
from designer.rulesets.dungeoneer.conditions import wake
from designer.rulesets.dungeoneer.events import Contested, Lasts
from designer.rulesets.dungeoneer.figures import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.fleeing import offer_run_away, run_away
from designer.rulesets.dungeoneer.harm import hurt, poison, recover, strike
from designer.rulesets.dungeoneer.kit import numbers
from designer.rulesets.dungeoneer.sneaking import give_away, unhide
from designer.rulesets.dungeoneer.switches import BREATH_AND_TALONS


def attack(
    table: DungeoneerTable, attacker: Combatant, foe: Combatant, shooting: bool
) -> Play[bool]:
    """One blow (DG-39, DG-40). True if it wounds."""
    table.stirred = table.turn
    if attacker.hidden or foe.charms:
        give_away(table, attacker, foe)
    if terrifies(table, foe, attacker) and not _braves(table, attacker, foe):
        yield from run_away(table, attacker, foe, must=True)
        return False
    attacker.arrows -= shooting
    provoke(table, foe, attacker)
    manner = "shoots" if shooting else "attacks"
    if proof_against(table, foe, attacker):
        note = "Only a magic weapon gets through Dragonscale"
        table.tell(Did(attacker.id, manner, foe.id, note))
        wake(table, foe)
        return False
    lost = strike(table, attacker.id, attacker.attack, foe, manner)
    if lost and "poisonous" in attacker.abilities:
        poison(table, foe, attacker.id)
    if lost and "sucker" in attacker.abilities:
        recover(table, attacker, lost, "feeds on the wound")
    return lost > 0


def provoke(table: DungeoneerTable, figure: Combatant, attacker: Combatant) -> None:
    """It remembers who went for it this turn."""
    earlier = figure.assailants if figure.assailed == table.turn else ()
    figure.assailants, figure.assailed = (*earlier, attacker.id), table.turn


def _braves(table: DungeoneerTable, attacker: Combatant, foe: Combatant) -> bool:
    """The attacker must win a contest of Magic. A tie loses (DG-33)."""
    face = table.dice.roll(6, attacker, "to face a terror")
    other = table.dice.roll(6, foe, "to terrify")
    won = face + attacker.magic > other + foe.magic
    verdict, verb = "Stands firm" if won else "Terrified", "faces the terror of"
    table.tell(
        Contested(attacker.id, verb, foe.id, face, attacker.magic, other, foe.magic, won, verdict)
    )
    if won and foe.id not in attacker.braved:
        attacker.braved += (foe.id,)
    return won


def within_breath(table: DungeoneerTable, dragon: Combatant) -> list[Area]:
    """Its own room or passage, and any through an open door beside it (DG-55)."""
    board = table.board
    tiles = (*dragon.tiles, *sorted(board.ring(dragon.tiles, table.gates)))
    return list({board.areas[tile].first: board.areas[tile] for tile in tiles}.values())


def caught_in(table: DungeoneerTable, dragon: Combatant, area: Area) -> list[Combatant]:
    figures = (*table.heroes, *table.monsters)
    return [f for f in figures if f is not dragon and not area.tiles.isdisjoint(f.tiles)]


def breathe(table: DungeoneerTable, dragon: Combatant, area: Area) -> Play[None]:
    """It needs no roll, and spares nobody but the dragon."""
    table.stirred = table.turn
    unhide(table, dragon)
    caught = caught_in(table, dragon, area)
    unfelt = dragon.unseen and all(figure.side for figure in caught)
    table.tell(Did(dragon.id, "breathes fire", private=unfelt))
    hits = numbers(table).breath_damage
    burnt = [f for f in caught if f.tiles and hurt(table, f, dragon.id, "the flames", hits)]
    if BREATH_AND_TALONS in table.delve.house_rules:
        face = table.dice.roll(6, dragon, "to recover its breath")
        table.tell(Lasts(dragon.id, "is out of breath", face, private=True))
        dragon.breathless = table.turn + face
    for figure in burnt:
        if figure.toughness == 1 and figure.tiles:
            yield from offer_run_away(table, figure, dragon)
