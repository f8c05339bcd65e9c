"""Changing a figure's side: provoking it, making peace, taking it along, and seeing it go."""

from designer.engine.board.grid import NOWHERE
from designer.engine.core.figure import F, Figure, Peace
from designer.engine.core.state import Table
from designer.engine.rules.awareness import bring_into_play, start_fight, update_sight
from designer.engine.rules.figures import change_sides, die, harm
from designer.engine.rules.free_squares import room_near
from designer.engine.rules.handouts import hand_out
from designer.engine.rules.movement import leap
from designer.engine.rules.routes import together
from designer.model.events import Allegiance
from designer.text import listed


def band_of(table: Table[F], figure: F) -> list[F]:
    """Those on the board who hold back with one who parleys, itself included. Else just itself."""
    if not (band := table.spawn(figure.id).band):
        return [figure]
    mates = [bring_into_play(table, s) for s in table.board.monsters.values() if s.band == band]
    return [figure, *(mate for mate in mates if mate is not figure and mate.tiles)]


def set_peace(table: Table[F], figure: F, peace: Peace) -> None:
    """It stays where it is, but leaves the fight and holds its square against nobody."""
    if not figure.is_monster:
        change_sides(table, figure)
        figure.in_sight = figure.met = True
    if not figure.peace:
        tile, in_sight = figure.tile, figure.in_sight
        table.remove(figure)
        figure.peace, figure.in_sight = peace, in_sight
        table.bystanders.append(figure)
        table.place(figure, tile)
        table.clock.note_harm()
    figure.peace, figure.last_saw_hero_at = peace, NOWHERE
    figure.hidden = figure.asleep = figure.dormant = False


def take_up_arms(table: Table[F], figure: F) -> bool:
    """A bystander becomes a monster like any other. False if there is no square for it."""
    if not (tile := room_near(table, figure.tile, figure.size)):
        return False
    if figure.peace == "surrendered" and figure.id not in table.looted:
        table.known.loot.pop(figure.id, None)
    table.bystanders.remove(figure)
    figure.peace = ""
    table.monsters.append(figure)
    leap(table, figure, tile, unseen=figure.unseen)
    return True


def provoke(table: Table[F], figure: F) -> None:
    """It goes for the party, and so do those who held back with it."""
    if not figure.is_monster:
        set_peace(table, figure, "neutral")
    if not (figure.peace and table.heroes):
        return
    for one in band_of(table, figure):
        if (one is figure or one.peace in ("parley", "neutral")) and take_up_arms(table, one):
            one.last_saw_hero_at = table.heroes[0].tile
            if one is figure:
                table.say(one, "turns on the party", tone="notable")
            start_fight(table)
    update_sight(table)


def hand_over_keys(table: Table, figure: Figure) -> None:
    """And handouts, so that no way stays shut because the party has spared whoever held them."""
    loot, given = table.spawn(figure.id).loot, table.story.gave_keys
    if loot is None or figure.id in given or figure.id in table.story.yielded:
        return
    given.add(figure.id)
    if loot.keys:
        table.keys += loot.keys
        keys = listed(map(table.board.key_name, loot.keys))
        table.say(f"{table.the_party} gets {keys} from", figure)
    for handout in loot.handouts:
        hand_out(table, handout)


def depart(table: Table[F], figure: F, how: Peace = "gone") -> None:
    set_peace(table, figure, how)
    table.remove(figure)


def give_in(table: Table[F], figure: F, flees: bool) -> None:
    """It surrenders or runs away. Either way the party can have what its body would have left."""
    table.say(figure, "runs away for good" if flees else "surrenders", tone="notable")
    tiles = figure.tiles
    if flees:
        depart(table, figure, "fled")
    else:
        set_peace(table, figure, "surrendered")
    if figure.id not in table.story.yielded:
        table.story.yielded.add(figure.id)
        table.delve.rules.treasure.drop(table, figure, tiles)


def join(table: Table[F], figure: F) -> None:
    """A fighter is run as one of the heroes' side. Anybody else follows, and keeps back."""
    if not figure.is_monster or figure.peace == "escort":
        return
    set_peace(table, figure, "escort")
    figure.in_sight = figure.met = True
    table.story.joined.add(figure.id)
    table.say(figure, "comes along", tone="notable")
    hand_over_keys(table, figure)
    fights = not (table.spawn(figure.id).entry.harmless or table.delve.rules.book.lone)
    far = fights and table.heroes and not together(table, figure)
    if far and (tile := room_near(table, table.heroes[0].tile, figure.size)):
        # An event may call it from anywhere, and no event splits the party.
        leap(table, figure, tile)
    if fights and figure.size == (1, 1) and take_up_arms(table, figure):
        change_sides(table, figure)


def take_side(table: Table[F], figure: F, side: Allegiance) -> None:
    """An event's doing. Peace with one who parleys is peace with all who held back with it."""
    if side == "hostile":
        provoke(table, figure)
        return
    mates = [mate for mate in band_of(table, figure)[1:] if mate.peace == "parley"]
    if side == "party":
        join(table, figure)
    elif side == "gone":
        hand_over_keys(table, figure)
        table.say(figure, "goes away", tone="notable")
        depart(table, figure)
    elif figure.peace not in ("neutral", "surrendered"):
        words = {"captive": "is free", "parley": "lets the party pass"}
        table.say(figure, words.get(figure.peace, "stands aside"), tone="notable")
        set_peace(table, figure, "friendly" if figure.peace == "captive" else "neutral")
        hand_over_keys(table, figure)
    for mate in mates:
        hand_over_keys(table, mate)
        if side == "gone":
            depart(table, mate)
        else:
            mate.peace = "neutral"


def wound(table: Table[F], figure: F, cause: int) -> None:
    """It loses half of its full health, rounded up, so that two such wounds kill anybody."""
    rules = table.delve.rules
    card = rules.card(table, figure)
    harm(table, figure)
    rules.set_health(table, figure, left := max(card.left - (card.full + 1) // 2, 0))
    if not (left or figure.fallen):
        die(table, figure, cause)
