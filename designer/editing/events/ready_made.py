"""Events that are ready to play after a click or two."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from designer.editing.events.aiming import Click, aim_by_click, door_at, find_event, password_words
from designer.editing.events.targets import Aim, Want
from designer.editing.things import add, revise
from designer.model.dungeon import Dungeon
from designer.model.entries import Profile
from designer.model.errors import Refusal
from designer.model.events import Event
from designer.model.grid import Square, beside, edges_of
from designer.model.level import Level
from designer.model.terrain import SOLID
from designer.model.things import Door, Monster, Thing
from designer.rulesets import catalogue

Made = tuple[Dungeon, Event]
_FIRST = Aim("success")
_BLANK = Event(id=1, at=(0, 0))
_TOLL = 10
_PASSWORD = "Marmalade"
_GATE = Want(
    "the door that it opens, or a passage for a new portcullis",
    lambda thing: isinstance(thing, Door),
    "gate",
)


def _placed(dungeon: Dungeon, event: Event, clicks: Sequence[Click]) -> Made:
    """At the first click. The second, if there is one, aims its first result."""
    if not all(dungeon.has_level(click.level) for click in clicks):
        raise Refusal("The level that you began on is gone. Press Esc.")
    dungeon, event = add(dungeon, clicks[0].level, event.but(at=clicks[0].box[:2]))
    for click in clicks[1:]:
        dungeon = aim_by_click(dungeon, event.id, _FIRST, click)
    return dungeon, find_event(dungeon, event.id)[1]


class ReadyMade(NamedTuple):
    name: str
    about: str
    icon: str
    first: str
    """What the first click is on."""
    event: Event
    then: tuple[Want, ...] = ()
    """The clicks that follow."""
    maker: Callable[[Dungeon, Event, Sequence[Click]], Made] = _placed

    def make(self, dungeon: Dungeon, clicks: Sequence[Click]) -> Made:
        return self.maker(dungeon, self.event, clicks)


def add_offer(dungeon: Dungeon, monster_id: int, offer: Event = _BLANK) -> Made:
    """It lies on the square of whoever makes it, and so is moved and copied with them."""
    level, monster = dungeon.find(monster_id) or (None, None)
    assert level and monster
    offer = offer.but(at=monster.at, when="talk", subject=monster.id, name=offer.name or "offer")
    if isinstance(monster, Monster) and monster.attitude == "hostile":
        dungeon = revise(dungeon, level.id, [monster.but(attitude="parley")])
    return add(dungeon, level.id, offer)


def _two_levers(dungeon: Dungeon, lever: Event, clicks: Sequence[Click]) -> Made:
    dungeon, other = _placed(dungeon, lever.but(success=(), success_text=""), clicks[1:2])
    return _placed(dungeon, lever.but(partner=other.id), [clicks[0], clicks[2]])


def _toll(dungeon: Dungeon, toll: Event, clicks: Sequence[Click]) -> Made:
    """On bare floor, it brings its own tollkeeper."""
    level, square = dungeon.level(clicks[0].level), clicks[0].box[:2]
    keeper = next((t for t in level.things_at(square) if isinstance(t, Monster)), None)
    if keeper is None:
        kind = Profile(entry=catalogue(dungeon).entry_called("monster", "").id)
        draft = Monster(id=1, at=square, name="Tollkeeper", says="Nobody passes without paying.")
        dungeon, keeper = add(dungeon, level.id, draft.with_profile(dungeon.rules, "monster", kind))
    return add_offer(dungeon, keeper.id, _FIRST.changed(toll, target=keeper.id))


_WRITING = _BLANK.but(
    prop="inscription",
    when="examine",
    action="Read the inscription",
    success_text=f"Somebody has scratched a note here. Do not forget! {password_words(_PASSWORD)}",
)


def _password(dungeon: Dungeon, listener: Event, clicks: Sequence[Click]) -> Made:
    """The door listens on the side from which the password can be fetched."""
    dungeon, writing = _placed(dungeon, _WRITING, clicks[:1])
    dungeon, door_id = door_at(dungeon, clicks[1], "plain")
    level = dungeon.level(clicks[1].level)
    start = writing.at if clicks[0].level == level.id else clicks[1].box[:2]
    front = Click.on(level.id, _side_of(level, level.thing(door_id), start))
    riddle = listener.riddle.but(clue={"kind": "happened", "target": writing.id})
    return _placed(dungeon, listener.but(riddle=riddle), [front, clicks[1]._replace(thing=door_id)])


def _side_of(level: Level, door: Thing | None, start: Square) -> Square:
    """The square beside the door that a walk from the start comes to first."""
    assert isinstance(door, Door)
    squares, seen = [start], {start}
    for square in squares:
        if square in door.squares and level.is_floor(square):
            return square
        for near, edge in zip(beside(square), edges_of(square), strict=True):
            if near not in seen and level.is_floor(near) and level.barrier(edge) not in SOLID:
                seen.add(near)
                squares.append(near)
    return next(filter(level.is_floor, door.squares))


def _result(prompt: str, verb: str) -> Want:
    want = _FIRST.want(_BLANK.but(success=[{"do": verb}]))
    assert want
    return want._replace(prompt=prompt)


_OPENER = _BLANK.but(when="use", success=[{"do": "open"}])
_LEVER = _OPENER.but(
    prop="lever", action="Pull the lever", success_text="Chains rattle somewhere in the walls."
)
_UNDERFOOT = _BLANK.but(within=0)
_ROLL = _BLANK.but(check="roll")

READY_MADE = (
    ReadyMade(
        "Lever and portcullis",
        "Pull here, and it opens there",
        "gate",
        "where the lever goes",
        _LEVER,
        (_GATE,),
    ),
    ReadyMade(
        "Pressure plate",
        "A step on it opens a door",
        "shoe-print",
        "where the plate goes",
        _UNDERFOOT.but(
            prop="pressure-plate",
            success=_OPENER.success,
            success_text="The slab sinks with a click, and something heavy starts to move.",
        ),
        (_GATE,),
    ),
    ReadyMade(
        "Riddle door",
        "Opens to the right answer",
        "head-question-outline",
        "where the stone face asks its riddle",
        _OPENER.but(
            prop="stone-face",
            action="Hear the riddle",
            check="riddle",
            riddle={
                "question": "I copy you all day and never say a word. Put out the light, and I "
                "am gone. What am I?",
                "answer": "A shadow",
                "chance": 70,
            },
            success_text="The face smiles, and the way opens.",
            failure_text="The face yawns. That is not it.",
            repeats="until-passed",
        ),
        (_GATE,),
    ),
    ReadyMade(
        "Password door",
        "The word lies elsewhere",
        "form-textbox-password",
        "where the password is written",
        _OPENER.but(
            name="talking door",
            action="Say the password",
            check="riddle",
            riddle={"question": "What is the password?", "answer": _PASSWORD, "chance": 0},
            success_text="Come in, friends!",
            failure_text="Never heard of it. Go away!",
            repeats="until-passed",
        ),
        (_GATE._replace(prompt="the door that asks for it, or a passage for a new one"),),
        _password,
    ),
    ReadyMade(
        "Two levers at once",
        "It takes two heroes",
        "account-multiple",
        "where the first lever goes",
        _LEVER,
        (
            Want("where the second lever goes", ground="square"),
            _GATE._replace(prompt="the door that they open, or a passage for a new portcullis"),
        ),
        _two_levers,
    ),
    ReadyMade(
        "Healing fountain",
        "A drink cures everybody",
        "fountain",
        "where the fountain goes",
        _BLANK.but(
            prop="fountain",
            when="use",
            action="Drink from the fountain",
            everybody=True,
            success=[{"do": "heal"}],
            success_text="The water is cold and sweet. Every ache melts away.",
            repeats="always",
        ),
    ),
    ReadyMade(
        "Toll",
        "Pay, and pass in peace",
        "hand-coin-outline",
        "the monster who takes the toll, or a square for a new one",
        _BLANK.but(
            name="toll",
            when="talk",
            action="Pay the toll",
            only_if=[{"kind": "gold", "gold": _TOLL}],
            unmet_text="That is not enough. Come back when your purse is heavier.",
            success=[{"do": "side", "side": "neutral"}, {"do": "take", "gold": _TOLL}],
            success_text="Let me count it. Yes, it is all there. On you go!",
        ),
        maker=_toll,
    ),
    ReadyMade(
        "Alarm",
        "Brings a monster running",
        "bell-ring-outline",
        "where the tripwire goes",
        _BLANK.but(
            name="alarm",
            success=[{"do": "wake"}],
            success_text="A string catches your ankle, and a dozen little bells start to jangle.",
        ),
        (_result("the monster that hears it", "wake"),),
    ),
    ReadyMade(
        "Collapsing bridge",
        "There is no way back",
        "bridge",
        "the square whose step brings it down",
        _UNDERFOOT.but(
            name="loose stone",
            success=[{"do": "terrain"}],
            success_text="There is a long, low crack. The bridge is falling!",
        ),
        (_result("the bridge, or drag over the floor that falls", "terrain"),),
    ),
    ReadyMade(
        "Surprise guest",
        "A monster out of nowhere",
        "ghost-outline",
        "the room in which it happens",
        _BLANK.but(
            name="surprise",
            when="entry",
            success=[{"do": "bring"}],
            success_text="The air shivers. You are not alone any more.",
        ),
        (_result("the monster that appears", "bring"),),
    ),
    ReadyMade(
        "Check",
        "Pass a roll, or be hurt",
        "dice-multiple",
        "where the danger is",
        _ROLL.but(
            name="Loose stones",
            success_text="You keep your footing.",
            failure_text="The stones slide from under you.",
            failure=[{"do": "harm"}],
        ),
    ),
    ReadyMade(
        "Warning at a door",
        "A roll to foil an ambush",
        "ear-hearing",
        "where the sounds are heard",
        _ROLL.but(
            name="Faint sounds",
            everybody=True,
            success_text="Something is moving up ahead.",
            success=[{"do": "forewarn"}],
        ),
    ),
    ReadyMade(
        "Thing to examine",
        "A roll to find secrets",
        "magnify",
        "where the carving is",
        _ROLL.but(
            name="carving",
            when="examine",
            success_text="A closer look shows what this room is hiding.",
            success=[{"do": "reveal"}],
            failure_text="You can make nothing of it.",
        ),
    ),
    ReadyMade(
        "Reward",
        "For getting this far",
        "trophy-outline",
        "the room that is worth reaching",
        _BLANK.but(
            name="A deed well done",
            when="entry",
            everybody=True,
            success_text="Few have come this far.",
            success=[{"do": "reward"}],
        ),
    ),
    ReadyMade("Your own", "Start from nothing", "flash-outline", "a square", _BLANK),
)
