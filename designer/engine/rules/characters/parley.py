"""Enemies who talk before they fight, and what the party may do meanwhile."""

from collections.abc import Iterator, Set

from designer.engine.board.grid import Tile, distance
from designer.engine.core.figure import F, Figure
from designer.engine.core.state import Table
from designer.engine.rules.causes import events_on
from designer.engine.rules.characters.sides import band_of, provoke, take_side
from designer.engine.rules.characters.speech import talk
from designer.engine.rules.describing import describe, is_news

_REACH = 2
"""How many squares of a passage one guards on each side."""


def challengers(table: Table[F]) -> Iterator[F]:
    """Those who have called on the party to halt, and are waiting for its answer."""
    return (f for f in table.bystanders if f.peace == "parley" and f.id in table.story.halted_at)


def guarded(table: Table, speaker: Figure) -> Set[Tile]:
    area = table.board.areas[speaker.tile]
    if area.room:
        return area.tiles
    return {t for t in table.board.outward(speaker.tile) if distance(t, speaker.tile) <= _REACH}


def hold_parleys(table: Table[F]) -> None:
    """A band halts the party that sees any of it. A fight on its ground draws it in."""
    for one in [one for one in table.bystanders if one.peace == "parley"]:
        if one.peace != "parley":
            continue
        if table.in_fight:
            ground = guarded(table, one)
            if any(m.last_saw_hero_at and m.tile in ground for m in table.monsters):
                provoke(table, one)
        elif one.met and not any(m.id in table.story.halted_at for m in band_of(table, one)):
            band = band_of(table, one)
            speaker = next((m for m in band if m.id == table.spawn(one.id).band), one)
            speaker.met, speaker.last_seen = True, speaker.tile
            table.story.halted_at[speaker.id] = table.heroes[0].tile
            if (room := table.board.areas[speaker.tile].room) and is_news(table, room.id):
                describe(table, table.heroes[0], room.id)
            terms = " without a deal" if events_on(table, speaker.id, "talk") else ""
            note = f"To go on past{terms} starts a fight"
            table.say(speaker, "bars the way", note=note, tone="notable", private=False)
            talk(table, speaker)


def close_deal(table: Table[F], speaker: int) -> None:
    """One of its offers has been taken. That is a deal, unless the design says which ones are."""
    results = (r for offer in events_on(table, speaker, "talk") for r in offer.design.success)
    spelt_out = any(r.do == "side" and r.target == speaker and r.side != "hostile" for r in results)
    figure = table.figures.get(speaker)
    if figure and figure.tiles and figure.peace == "parley" and not spelt_out:
        take_side(table, figure, "neutral")


def trespass(table: Table[F], path: list[Tile], meddles: bool) -> tuple[int, F] | None:
    """How many steps of a march lead past a challenger, if any do, and who that is.

    The party may come as far as the speaker, and go back. It may not go further, go on to a new
    place, nor `meddle` with anything on the speaker's ground.
    """
    found: list[tuple[int, F]] = []
    for speaker in challengers(table):
        ground, halt = guarded(table, speaker), table.story.halted_at[speaker.id]
        limit = max(distance(halt, tile) for tile in speaker.tiles)
        here = table.heroes[0].tile
        for steps, there in enumerate(path):
            beyond = there in ground and distance(halt, there) > max(limit, distance(halt, here))
            new = table.board.areas[there].first not in table.known.visited
            if beyond or (here in ground and there not in ground and new):
                found.append((steps, speaker))
                break
            here = there
        else:
            if meddles and here in ground:
                found.append((len(path), speaker))
    return min(found, key=lambda pair: pair[0], default=None)
