"""Each ruling, in every game: what it does, who hears of it, and that it saves and rewinds."""

import json
from functools import cache

import pytest

from designer.engine import rulings
from designer.engine.board.features import LOCKED, OPEN, SECRET, SHUT
from designer.engine.board.grid import square_at, tile_at
from designer.engine.campaign.leaving import as_left
from designer.engine.delve import Delve, lay_table
from designer.engine.lines import Reader, transcript
from designer.engine.record import Record
from designer.engine.redesign.compare import compare
from designer.engine.rules.characters.standing import standing
from designer.engine.rules.rulings.conditions import conditions_for
from designer.engine.saved_state import restore, snapshot
from designer.engine.witness import found_ids, perceived_ids, witnessed_line
from designer.formats.native.saved_game import open_game, save_game
from designer.model.errors import Refusal
from designer.model.events import Event
from designer.model.handouts import Handout
from designer.model.things import Chest, Door, Monster, Prop, Trap, Treasure
from designer.rulesets import GAMES, ruleset
from tests.engine.scenes import altered, edited, sketch

NEAR, FAR, TABLE, CRATE, CHEST, TRAP, LEVER, GONG, LETTER = range(100, 109)
HERO = -1


@cache
def keep(rules):
    """A lit hall with somebody at peace in it, and a guard room behind a shut door."""
    dungeon = sketch(f"rules: {rules}\n@.......#....\n........+....\n........#....")
    dungeon = altered(dungeon, Door, locked=True, key="Iron")
    dungeon = dungeon.with_level(dungeon.levels[0].but(lit=True))
    coins = [{"do": "give", "gold": 7}]
    things = [
        Monster(id=NEAR, at=(6, 2), attitude="neutral", name="Snik"),
        Monster(id=FAR, at=(12, 0), name="Grub", treasure=Treasure(gold=5, keys=("Iron",))),
        Prop(id=TABLE, at=(3, 0), kind="table", tall=True),
        Prop(id=CRATE, at=(11, 2), kind="crate"),
        Chest(id=CHEST, at=(4, 2), treasure=Treasure(gold=9, items=())),
        Trap(id=TRAP, at=(5, 0)),
        Event(id=LEVER, at=(2, 0), when="use", name="lever", success_text="Clunk", success=coins),
        Event(id=GONG, at=(10, 0), when="use", name="gong", success_text="Bong", check="roll"),
    ]
    letter = Handout(id=LETTER, title="Letter")
    dungeon = edited(dungeon, put=things).but(handouts=(letter,), next_id=LETTER + 1)
    # That game's most ordinary monster sneaks, and so is hidden from the start.
    return altered(dungeon, Monster, 1, {"monster": "zombie"}) if rules == "dungeoneer" else dungeon


def begin(rules):
    game = ruleset(rules)
    record = Record(Delve(game, keep(rules), game.book.usual_party[:1]), 3)
    while not record.game.decision.between_actions:
        record.step()
    return record


def door(table):
    return next(iter(table.board.doors.values()))


def state(table):
    return table.door_states[door(table).index]


def item(table):
    """One that the hero can keep."""
    for entry in table.delve.catalogue.library.of("item"):
        trial = table.copy()
        table.delve.rules.treasure.give(trial, trial.figures[HERO], entry.id)
        if len(held(trial)) > len(held(table)):
            return entry.id
    raise AssertionError


def held(table):
    return table.delve.rules.treasure.belongings(table, table.figures[HERO])


def with_a_cook(table):
    design = edited(table.delve.dungeon, put=[Monster(id=LETTER + 1, at=(12, 2), name="Cook")])
    return rulings.take_in(compare(table, table.delve.dungeon, design).revision)


def names(table):
    return [spawn.name for spawn in table.board.monsters.values()]


def side(stand, figure=FAR):
    return lambda table: rulings.change_side(figure, stand)


def opened(table):
    return rulings.open_door(door(table).id)


def gift(table):
    return rulings.give_item(HERO, item(table))


def conditions(table, figure):
    return table.card(table.figures[figure]).conditions if figure in table.figures else ()


RULINGS = {
    "give gold": ([rulings.gold(30)], lambda t: t.gold == 30),
    "take gold": ([rulings.gold(30), rulings.gold(-12)], lambda t: t.gold == 18),
    "give an item": (
        [gift],
        lambda t: len(held(t)) > len(held(begin(t.delve.rules.book.id).game.table)),
    ),
    "take an item": (
        [gift, lambda t: rulings.take_item(HERO, held(t)[-1])],
        lambda t: len(held(t)) == len(held(begin(t.delve.rules.book.id).game.table)),
    ),
    "give a key": ([rulings.give_key("Iron")], lambda t: t.keys == ["Iron"]),
    "take a key": ([rulings.give_key("Iron"), rulings.take_key("iron")], lambda t: not t.keys),
    "handout": ([rulings.give_handout(LETTER)], lambda t: t.story.handouts == [LETTER]),
    "own words": (
        [rulings.set_condition(HERO, "Cursed")],
        lambda t: "Cursed" in conditions(t, HERO),
    ),
    "sleep": ([rulings.set_condition(FAR, "Asleep")], lambda t: conditions_for(t, FAR)["Asleep"]),
    "wake": (
        [rulings.set_condition(FAR, "Asleep"), rulings.set_condition(FAR, "Asleep", False)],
        lambda t: not conditions_for(t, FAR)["Asleep"],
    ),
    "surrender": ([side("surrender")], lambda t: standing(t, FAR) == "peace"),
    "flee": ([side("flee")], lambda t: standing(t, FAR) == "gone"),
    "peace": ([side("neutral")], lambda t: standing(t, FAR) == "peace"),
    "join": ([side("party", NEAR)], lambda t: standing(t, NEAR) == "party"),
    "turn": ([side("hostile", NEAR)], lambda t: standing(t, NEAR) == "hostile" and t.in_fight),
    "hide a monster": ([rulings.hide(FAR)], lambda t: FAR in t.figures and t.figures[FAR].hidden),
    "reveal it": ([rulings.hide(FAR), rulings.reveal(FAR)], lambda t: not t.figures[FAR].hidden),
    "hide a chest": (
        [rulings.hide(CHEST)],
        lambda t: CHEST not in found_ids(t) | set(t.known.loot),
    ),
    "reveal a chest": (
        [rulings.hide(CHEST), rulings.reveal(CHEST)],
        lambda t: CHEST in t.known.loot,
    ),
    "hide a door": ([lambda t: rulings.hide(door(t).id)], lambda t: state(t) == SECRET),
    "reveal a trap": (
        [lambda t: rulings.hide(TRAP) if t.known.traps else rulings.gold(1), rulings.reveal(TRAP)],
        lambda t: TRAP in t.known.traps,
    ),
    "shut": (
        [side("flee"), opened, lambda t: rulings.shut_door(door(t).id)],
        lambda t: state(t) == SHUT,
    ),
    "lock": (
        [side("flee"), opened, lambda t: rulings.shut_door(door(t).id, lock=True)],
        lambda t: state(t) == LOCKED and bool(t.known.locks),
    ),
    "move a prop": (
        [rulings.move_prop(TABLE, tile_at(0, (3, 1)))],
        lambda t: (
            t.board.can_stand(tile_at(0, (3, 0))) and not t.board.can_stand(tile_at(0, (3, 1)))
        ),
    ),
    "move a chest": (
        [rulings.move_prop(CHEST, tile_at(0, (1, 2)))],
        lambda t: square_at(t.known.loot[CHEST].tiles[0]) == (1, 2),
    ),
    "event": ([rulings.fire_event(LEVER)], lambda t: t.gold == 7 and "Clunk" in transcript(t)),
    "roll": ([rulings.free_roll("2d6+1")], lambda t: "rolls 2d6+1: [" in transcript(t)),
    "line": ([rulings.log_line("A bell: it tolls")], lambda t: "A bell: it tolls" in transcript(t)),
    "design": ([with_a_cook], lambda t: "Cook" in names(t)),
}


def make(record, *choices):
    for choice in choices:
        record.choose(choice(record.game.table) if callable(choice) else choice)


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("name", RULINGS)
def test_a_ruling_is_logged_saved_resumed_and_rewound(rules, name, tmp_path):
    record, ((*first, last), done) = begin(rules), RULINGS[name]
    make(record, *first)
    made, before = len(record.choices), transcript(record.game.table)
    assert not done(record.game.table)
    make(record, last)
    after = transcript(record.game.table)
    assert done(record.game.table) and "The Overfiend" in after.removeprefix(before)

    save_game(record, tmp_path / "friday.delve")
    resumed, remark = open_game(tmp_path / "friday.delve")
    assert done(resumed.game.table) and (remark, transcript(resumed.game.table)) == ("", after)
    table, since = record.last_round()
    from_snapshot = Record(
        record.delve, 3, restore(record.delve, json.loads(json.dumps(snapshot(table))))
    )
    make(from_snapshot, *since)
    assert done(from_snapshot.game.table)

    resumed.rewind_to(made)
    assert not done(resumed.game.table) and transcript(resumed.game.table) == before


@pytest.mark.parametrize("rules", GAMES)
def test_every_condition_that_is_offered_shows_on_the_card_until_it_is_cleared(rules):
    for figure in (HERO, FAR):
        for name in conditions_for(begin(rules).game.table, figure):
            record = begin(rules)
            make(record, rulings.move(FAR, tile_at(0, (12, 1))))
            table = record.game.table
            plain = conditions(table, figure)
            make(record, rulings.set_condition(figure, name))
            assert "Overfiend rules that" in transcript(table)
            if record.game.decision.between_actions and conditions_for(table, figure)[name]:
                assert conditions(table, figure) != plain, name
                make(record, rulings.set_condition(figure, name, on=False))
                assert not conditions_for(table, figure).get(name), name


def as_the_party_has_it(table):
    lines = [str(line) for line in Reader(table, witnessed_line).more()]
    return lines, perceived_ids(table), table.keys, table.in_fight


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize(
    "choice",
    [
        *map(side, ("surrender", "flee", "neutral")),
        rulings.set_condition(FAR, "Asleep"),
        rulings.set_condition(FAR, "Cursed"),
        rulings.hide(FAR),
        rulings.hide(CRATE),
        rulings.move_prop(CRATE, tile_at(0, (10, 2))),
        rulings.fire_event(GONG),
        rulings.free_roll("d20", secret=True),
        rulings.log_line("He is lying", secret=True),
        with_a_cook,
    ],
)
def test_the_party_learns_nothing_of_a_ruling_on_what_it_cannot_see(rules, choice):
    record = begin(rules)
    before = as_the_party_has_it(record.game.table)
    make(record, choice)
    assert as_the_party_has_it(record.game.table) == before
    assert "The Overfiend" in transcript(record.game.table)


@pytest.mark.parametrize("rules", GAMES)
def test_a_party_that_goes_back_finds_things_where_a_ruling_left_them(rules):
    record = begin(rules)
    make(record, rulings.move_prop(CHEST, tile_at(0, (1, 2))), rulings.hide(CHEST))
    make(record, rulings.move_prop(TABLE, tile_at(0, (3, 1))))
    make(record, rulings.move_prop(CRATE, tile_at(0, (10, 2))), lambda t: rulings.hide(door(t).id))
    was, left = record.game.table, as_left(record.game.table)
    table = lay_table(Delve(ruleset(rules), keep(rules), left=left), 1)
    assert (table.moved, table.concealed) == (was.moved, was.concealed)
    assert (state(table), CHEST in table.known.loot) == (state(was), False)
    assert table.known.things_were == was.known.things_were != {}

    redrawn = altered(keep(rules), Prop, at=(4, 0))
    table = lay_table(Delve(ruleset(rules), redrawn, left=left), 1)
    assert dict(table.moved).keys() == {CHEST, CRATE}


def test_a_door_that_was_picked_is_not_locked_again_by_being_hidden_and_found():
    record = begin("dungeoneer")
    make(record, side("flee"), opened)
    table = record.game.table
    assert state(table) == OPEN
    make(record, rulings.hide(door(table).id), rulings.reveal(door(table).id))
    assert state(table) == SHUT


@pytest.mark.parametrize(
    ("typed", "dice", "least", "most"),
    [
        ("2d6+1", 2, 3, 13),
        ("d20", 1, 1, 20),
        ("4dF", 4, -4, 4),
        (" 3 D 8 − 2 to jump", 3, 1, 22),
        ("d%", 1, 1, 100),
        ("d6+d4+2", 2, 4, 12),
        ("1d2 for 3 goblins", 1, 1, 2),
    ],
)
def test_a_free_roll_takes_what_people_type_and_leaves_the_games_dice_alone(
    typed, dice, least, most
):
    record = begin("dungeoneer")
    table = record.game.table
    before = repr(table.dice)
    rolls = [record.choose(rulings.free_roll(typed))[0].roll for _ in range(60)]
    assert all(len(roll.faces) == dice and least <= roll.total <= most for roll in rolls)
    assert len({roll.total for roll in rolls}) > 1 and repr(table.dice) == before


@pytest.mark.parametrize(
    ("choice", "reason"),
    [
        *((rulings.free_roll(t), "such as 2d6") for t in ("", "7", "dog", "2d6+", "2d6*2", "0d6")),
        (rulings.free_roll("d1"), "from 2 to 100 sides"),
        (rulings.free_roll("9999d6"), "at most 40"),
        (rulings.free_roll("4dF+d6"), "by themselves"),
        (rulings.log_line(" \x1b "), "a few words"),
        (rulings.log_line("a" * 501), "room for 500"),
        (rulings.gold(-1), "has only 0 gold"),
        (rulings.take_item(HERO, "lantern"), "has no"),
        (rulings.give_item(FAR, "lantern"), "Only a hero"),
        (rulings.change_side(HERO, "hostile"), "cannot do that"),
        (rulings.set_condition(HERO, "Poisoned", on=False), "is not Poisoned"),
        (rulings.move_prop(TABLE, tile_at(0, (8, 0))), "does not fit"),
        (rulings.move_prop(TABLE, tile_at(0, (6, 2))), "does not fit"),
        (rulings.move_prop(TRAP, tile_at(0, (1, 1))), "fixed in place"),
        (rulings.reveal(CHEST), "no secret"),
        (rulings.fire_event(CHEST), "no such event"),
    ],
)
def test_a_bad_ruling_says_why_and_changes_nothing(choice, reason):
    record = begin("dungeoneer")
    before = snapshot(record.game.table)
    with pytest.raises(Refusal, match=reason):
        record.choose(choice)
    assert (snapshot(record.game.table), record.choices) == (before, [])
