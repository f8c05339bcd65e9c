"""Playing out a trigger: its check, and what comes of passing or failing it."""

from designer.engine.board.features import SECRET, Trigger
from designer.engine.board.grid import distance
from designer.engine.core.choices import Play, played
from designer.engine.core.figure import HEROES, F
from designer.engine.core.state import Table
from designer.engine.core.words import Span
from designer.engine.rules.awareness import bring_into_play, disturb, update_sight, wake_up
from designer.engine.rules.perception import look_about, reveal, uncover
from designer.engine.rules.traps import strike
from designer.model.things import Effect


def run_triggers(table: Table[F]) -> Play[None]:
    """A round of its own, for the triggers that were set off in the last."""
    triggered, obstacles = list(table.triggered), table.delve.rules.obstacles
    for trigger_id, hero_id in triggered:
        trigger, first = table.board.triggers[trigger_id], table.figures[hero_id]
        design = trigger.design
        if design.when == "examine":
            table.say(first, f"examines the {trigger.name}")
        else:
            name = Span(trigger.name, stressed=True)
            table.say(first, "sets off", name, tone="quiet", private=True)
        results: dict[bool, list[F]] = {True: [], False: []}
        for hero in list(table.heroes) if design.everybody else [first]:
            if hero.tiles and not hero.helpless:
                passed = trigger.check is None or (
                    yield from played(obstacles.check(table, hero, trigger.check))
                )
                results[passed].append(hero)
        for heroes, text, effect in (
            (results[True], design.success_text, design.success),
            (results[False], design.failure_text, design.failure),
        ):
            if heroes and text.strip():
                names = Span(", ".join(hero.name for hero in heroes), HEROES)
                table.say("To", names, f": {' '.join(text.split())}", tone="notable")
            for hero in heroes:
                yield from _apply_effect(table, trigger, hero, effect, hero is heroes[0])
    # Whatever lurks has held still until now.
    del table.triggered[: len(triggered)]
    for hero in list(table.heroes):
        look_about(table, hero)
    for trigger_id, hero_id in triggered:
        hero = table.figures[hero_id]
        if table.board.triggers[trigger_id].design.when == "search" and hero.tiles:
            disturb(table, hero.tile, ["approach", "entry", "search"])
    update_sight(table)


def _apply_effect(
    table: Table[F], trigger: Trigger, hero: F, effect: Effect, first: bool
) -> Play[None]:
    board = table.board
    area = board.areas[trigger.tiles[0]]
    lurking = [bring_into_play(table, spawn) for spawn in board.lurkers.get(area.first, ())]
    lurking = [monster for monster in lurking if monster.dormant and monster.tiles]
    lurking.sort(key=lambda monster: distance(monster.tile, trigger.tiles[0]))
    if effect == "forewarn":
        hero.forewarned = True
    elif effect == "reveal" and first:
        for monster in lurking:
            monster.hidden = False
        _reveal_near(table, trigger, hero)
    elif effect in ("wake", "attack") and lurking:
        wake_up(table, lurking[0], hero.tile)
        if effect == "attack" and hero.tiles:
            yield from table.delve.rules.free_attack(table, lurking[0], hero) or ()
    elif effect == "harm" and hero.tiles:
        yield from strike(table, board.traps[trigger.id], hero)
    elif effect == "reward":
        table.delve.rules.reward(table, hero)


def _reveal_near(table: Table[F], trigger: Trigger, hero: F) -> None:
    """The hidden things, traps and secret doors of its room."""
    tiles = table.board.areas[trigger.tiles[0]].tiles
    uncover(table, hero, tiles)
    for door in table.board.doors.values():
        if table.door_states[door.index] == SECRET and not tiles.isdisjoint(door.tiles):
            reveal(table, door)
    for trap in table.board.traps.values():
        if not tiles.isdisjoint(trap.tiles) and trap.id not in table.disarmed:
            table.known.traps[trap.id] = trap
