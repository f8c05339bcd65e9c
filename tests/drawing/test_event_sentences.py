"""Events in words."""

from typing import get_args

import pytest

from designer.drawing.events.names import Names
from designer.drawing.events.sentences import event_words
from designer.editing.switching import Switch
from designer.model.events import Condition, Event, Verb, When
from designer.model.handouts import Handout
from designer.model.things import Chest, Door, Monster
from designer.rulesets import GAMES, catalogue
from tests.engine.scenes import altered, edited, sketch

HALLS = altered(
    sketch("""
        o = Zombie
        .....#####.....###....
        @....+.......o.+.+....
        .....#####.....###..$.
    """),
    Door,
    style="portcullis",
    sealed=True,
)
GATE, NEAR, FAR = (door.id for _, door in HALLS.all(Door))
((_, ZOMBIE),), ((_, CHEST),) = HALLS.all(Monster), HALLS.all(Chest)
OPEN = {"do": "open", "target": GATE}


def words(*others, dungeon=HALLS, **fields):
    event = Event(**{"id": 90, "at": (2, 0), "when": "use", **fields})
    dungeon = edited(dungeon, put=[event, *others])
    return event_words(dungeon, catalogue(dungeon), event, quoted=True).replace("\xa0", " ")


def test_a_lever_says_only_what_it_does():
    assert words(success=[OPEN]) == "Raises the portcullis to room 2."
    assert words(success=[OPEN], at=(19, 0)) == "Raises the portcullis between rooms 1 and 2."
    assert (
        words(success=[OPEN], success_text="Clank!") == "Raises the portcullis to room 2: “Clank!”"
    )


def test_two_doors_of_one_passage_are_told_apart():
    names = Names(HALLS, catalogue(HALLS), ZOMBIE)
    assert names.thing(NEAR) == "the east door of room\xa02"
    assert names.thing(FAR) == "the west door of room\xa03"


def test_a_cause_and_conditions_are_said_when_they_are_not_obvious():
    said = words(
        when="fall",
        subject=ZOMBIE.id,
        only_if=[{"kind": "key", "key": "Horn", "negated": True}],
        success=[{"do": "open", "target": CHEST.id}],
    )
    assert said == (
        "Unlocks the chest in room 3 when the Zombie in room 2 falls. "
        "Only if the party lacks the Horn."
    )


def test_a_riddle_gives_its_answer_and_its_clue():
    clue = Event(id=91, at=(19, 0), name="mural", when="examine")
    riddle = {"question": "Who?", "answer": "Me", "clue": {"kind": "happened", "target": 91}}
    said = words(clue, check="riddle", riddle=riddle, success=[OPEN], repeats="until-passed")
    assert said == (
        "Asks “Who?” The answer is “Me”. The clue is the mural in room 3. "
        "The right answer raises the portcullis to room 2. They may try again."
    )


def test_a_price_is_said_once():
    said = words(only_if=[{"kind": "gold", "gold": 5}], success=[{"do": "take", "gold": 5}, OPEN])
    assert said == "Raises the portcullis to room 2. Costs 5 gold."


def test_each_of_two_levers_names_the_other():
    other = Event(id=91, at=(19, 0), prop="lever", when="use", partner=90, success=[OPEN])
    assert words(other) == "Works only together with the lever in room 3."


def test_a_missing_target_is_marked_and_never_taken_for_the_hero():
    assert words(success=[{"do": "open"}]) == "Opens [a door not yet chosen]."
    assert "[a monster that is missing]" in words(success=[{"do": "heal", "target": 77}])
    rock = {"level": HALLS.levels[0].id, "at": (7, 0)}
    assert "[a place that is missing]" in words(success=[{"do": "teleport", "place": rock}])


@pytest.mark.parametrize("game", GAMES)
def test_every_cause_condition_and_result_has_words_of_its_own(game):
    dungeon = Switch(HALLS, game).done().but(handouts=[Handout(id=80, title="Help")])
    item = catalogue(dungeon).library.of("item")[0].id
    named = {"target": ZOMBIE.id, "gold": 3, "item": item, "key": "Horn", "handout": 80}
    place = {"level": dungeon.levels[0].id, "at": (19, 1)}
    kinds = get_args(Condition.model_fields["kind"].annotation)
    events = [
        *({"when": when, "subject": ZOMBIE.id} for when in get_args(When)),
        *({"success": [{"do": do, "place": place, "goal": 1, **named}]} for do in get_args(Verb)),
        *({"only_if": [{"kind": k, "negated": n, **named}]} for k in kinds for n in (False, True)),
        {"check": "roll", "failure": [{"do": "harm"}]},
        {"repeats": "always"},
    ]
    said = [words(dungeon=dungeon, **{"success": [{"do": "heal"}], **each}) for each in events]
    assert len(set(said)) == len(said)
    assert all(each[0].isupper() and each.endswith(".") and "[" not in each for each in said)
