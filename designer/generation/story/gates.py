"""The locks, levers, riddles and secret doors of an outline, and what opens each."""

from collections.abc import Sequence

from designer.generation.outline import Link
from designer.generation.party_abilities import usual_party_searches
from designer.generation.story.room_text import contents
from designer.generation.story.stage import Stage
from designer.geometry.regions import region_at
from designer.model.events import Condition, Result
from designer.model.grid import Square
from designer.model.things import Door, Monster

_UNAIDED = 50
"""How many parties in 100 solve a riddle without its clue."""


def fit_gates(stage: Stage, doors: Sequence[int | None], holders: dict[int, Monster]) -> None:
    """A key is carried by the one of the `holders` who is in its room, or else is hidden there."""
    riddles = len(stage.theme.riddles)
    for link, door_id in zip(stage.outline.links, doors, strict=False):
        level, door = stage.dungeon.find(door_id or 0) or (None, None)
        if not (level and isinstance(door, Door)):
            continue
        if link.gate == "secret":
            _secret(stage, link, door, doors)
        elif link.solved_in is None:
            continue
        elif link.gate == "key":
            key = _key(stage, link, link.solved_in, holders.get(link.solved_in))
            stage.change(level.id, door.but(locked=True, key=key))
        else:
            is_riddle = link.gate == "riddle" and (riddles := riddles - 1) >= 0
            (_riddle if is_riddle else _lever)(stage, link, link.solved_in, door)
            stage.change(level.id, door.but(sealed=True))


def _key(stage: Stage, link: Link, index: int, holder: Monster | None) -> str:
    teller = stage.teller
    key = teller.name("key", stage.theme.lines["key"])
    rooms = {"room": stage.number(index), "it": _between(stage, link)}
    if holder:
        found = stage.dungeon.level(stage.level_of(index)).thing(holder.id)
        assert isinstance(found, Monster)
        treasure = found.treasure.but(keys=(*found.treasure.keys, key))
        stage.change(stage.level_of(index), found.but(treasure=treasure))
        stage.route.append(teller.line("route_holder", thing=key, who=holder.name, **rooms))
    else:
        stage.hide_key(index, key)
        stage.route.append(teller.line("route_key", thing=key, **rooms))
    stage.hints.append(("hint_key", index, key))
    return key


def _lever(stage: Stage, link: Link, index: int, door: Door) -> None:
    with stage.teller.about(index):
        lever = stage.teller.pick("lever", stage.theme.levers)
    stage.feature(index, lever, success=[Result(do="open", target=door.id)])
    rooms = {"room": stage.number(index), "it": _between(stage, link)}
    stage.route.append(stage.teller.line("route_lever", thing=lever.name, **rooms))
    stage.hints.append(("hint_lever", index, lever.name))


def _riddle(stage: Stage, link: Link, index: int, door: Door) -> None:
    teller, theme, near = stage.teller, stage.theme, link.ends[0]
    riddle = teller.pick(f"{theme.id} riddle", theme.riddles)
    question, clue = teller.say("question", riddle.question), teller.phrase("hint", riddle.clue)
    rooms = stage.outline.rooms
    if index == near and rooms[earlier := stage.somewhere(near)].depth < rooms[near].depth:
        index = earlier
    with teller.about(index):
        bearer = teller.pick("clue", theme.clues)
    with teller.about(near):
        riddler = teller.pick("riddler", theme.riddlers)
    written = stage.feature(index, bearer, {"clue": clue})
    asked = {
        "question": question,
        "answer": riddle.answer,
        "chance": _UNAIDED,
        "clue": Condition(kind="happened", target=written.id),
    }
    stage.feature(
        near,
        riddler,
        {"answer": riddle.answer},
        _doorstep(stage, near, door),
        check="riddle",
        riddle=asked,
        repeats="until-passed",
        success=[Result(do="open", target=door.id)],
    )
    ends = {"room": stage.number(index), "other_room": stage.number(near)}
    ends["it"] = stage.number(link.ends[1])
    stage.route.append(teller.line("route_riddle", thing=bearer.name, who=riddler.name, **ends))
    stage.hints.append(("hint_clue", index, bearer.name))


def _secret(stage: Stage, link: Link, door: Door, doors: Sequence[int | None]) -> None:
    """Where the game's usual party cannot search, there is something to look at instead."""
    near = link.ends[0]
    stage.hints.append(("hint_secret", near, "secret door"))
    rooms = {"room": stage.number(near), "other_room": stage.number(link.ends[1])}
    if usual_party_searches(stage.dungeon.rules):
        stage.route.append(stage.teller.line("route_secret", **rooms))
    else:
        with stage.teller.about(near):
            sign = stage.teller.pick("secret sign", stage.theme.secret_signs)
        # A short cut has a second secret door, at its far end.
        _, beyond = contents(stage.dungeon.level(stage.level_of(near)), stage.room(link.ends[1]))
        ends = [t for t in beyond if isinstance(t, Door) and t.secret and t.id not in doors]
        shown = [Result(do="reveal", target=end.id) for end in (door, *ends)]
        stage.feature(near, sign, None, _doorstep(stage, near, door), success=shown)
        stage.route.append(stage.teller.line("route_secret_sign", thing=sign.name, **rooms))


def _between(stage: Stage, link: Link) -> str:
    return " and ".join(map(stage.number, link.ends))


def _doorstep(stage: Stage, index: int, door: Door) -> Square:
    region = region_at(stage.dungeon.level(stage.level_of(index)), stage.room(index).at) or ()
    return next((square for square in door.squares if square in region), door.at)
