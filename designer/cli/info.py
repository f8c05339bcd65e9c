"""`overfiend info`."""

import json

from designer.cli.files import Source, load
from designer.cli.terminal import AsJson
from designer.model.dungeon import Dungeon
from designer.model.events import Event
from designer.model.placed import Placed
from designer.model.things import Chest, Door, Lockable, Monster, Room, Trap
from designer.rulesets import rulebook


def info(file: Source, as_json: AsJson = False) -> None:
    """Count what a dungeon holds."""
    dungeon = load(file)
    counts = _counts(dungeon)
    if as_json:
        about = {"title": dungeon.title, "rules": dungeon.rules, "goal": dungeon.goals[0].kind}
        print(json.dumps(about | counts, indent=2))
        return
    title = " ".join(dungeon.shown_title.split())
    print(f"{title} ({rulebook(dungeon.rules).name})")
    for name, number in counts.items():
        print(f"  {name.replace('_', ' ').capitalize():<16}{number:>9,}")


def _counts(dungeon: Dungeon) -> dict[str, int]:
    def count(kind: type[Placed]) -> int:
        return sum(level.count(kind) for level in dungeon.levels)

    doors = [d for _, d in dungeon.all(Door) if d.style != "arch" or d.secret or d.locked]
    things = (thing for level in dungeon.levels for thing in level.things())
    characters = sum(monster.is_character for _, monster in dungeon.all(Monster))
    return {
        "levels": len(dungeon.levels),
        "floor_squares": sum(level.floor_count() for level in dungeon.levels),
        "rooms": count(Room),
        "doors": len(doors),
        "secret_doors": sum(door.secret for door in doors),
        "traps": count(Trap) + sum(isinstance(t, Lockable) and t.trapped for t in things),
        "chests": count(Chest),
        "monsters": count(Monster) - characters,
        "events": count(Event),
        "characters": characters,
        "handouts": len(dungeon.handouts),
    }
