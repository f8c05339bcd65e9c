"""Placing events, aiming them on the map, and editing them as a sentence."""

import pytest
from PySide6.QtWidgets import QLabel

from designer.editing.events.ready_made import READY_MADE
from designer.editing.levels import add_level
from designer.editing.selection import Selection
from designer.model.events import Event
from designer.model.handouts import Handout
from designer.model.things import Chest, Door, Monster, Prop
from designer.ui.inspector.events.rows import CONDITIONS, VERBS
from tests.engine.scenes import sketch

HALLS = """
    z = Zombie
    .....#####.....##....
    @...........z..+.....
    .....#####.....##..$.
"""
PASSAGE, ZOMBIE, CHEST, DOOR = (6.5, 1), (12, 1), (19, 2), (14.5, 1)


@pytest.fixture
def user(user):
    user.desk.open(sketch(HALLS))
    user.settle()
    return user


def sentence(user):
    return user.row("sentence").editor.note.text().replace("\xa0", " ")


def gates(user):
    return [door for _, door in user.desk.dungeon.all(Door) if door.sealed]


def test_a_lever_and_its_gate_take_two_clicks_and_one_undo(user):
    before = user.desk.dungeon
    user.place("Event", "Lever and portcullis", (2, 0))
    assert user.desk.dungeon is before
    user.click(*PASSAGE)
    assert sentence(user) == "Raises the portcullis to room 2."
    assert [door.style for door in gates(user)] == ["portcullis"]
    user.keys("Ctrl+Z")
    assert user.desk.dungeon is before


def test_a_click_in_the_open_is_refused_and_escape_leaves_nothing(user):
    before, refusals = user.desk.dungeon, []
    user.desk.refused.connect(refusals.append)
    user.place("Event", "Lever and portcullis", (2, 0), (12, 1))
    assert "could be walked round" in refusals[0]
    user.keys("Esc")
    assert user.desk.dungeon is before and user.canvas.handler is user.design.handler


def test_every_ready_made_one_is_whole_after_its_clicks(user):
    before = user.desk.dungeon
    later = {"gate": PASSAGE, "square": (3, 2), "area": (7, 1), "": ZOMBIE}
    for ready in READY_MADE:
        user.place("Event", ready.name, (2, 0), *(later[want.ground] for want in ready.then))
        assert "[" not in sentence(user), ready.name
        user.keys("Ctrl+Z")
        assert user.desk.dungeon is before


def test_aiming_elsewhere_frees_the_old_door_and_seals_the_new(user):
    user.place("Event", "Lever and portcullis", (2, 0), PASSAGE)
    user.press("Pick on the map")
    user.click(*DOOR)
    assert sentence(user) == "Opens the door between rooms 2 and 3."
    assert [door.style for door in gates(user)] == ["plain"]
    user.choose("success.0", "Chest")
    assert sentence(user) == "Unlocks the chest in room 3." and user.only(Chest).locked
    assert not gates(user)


def test_a_target_on_another_level_is_picked_and_the_form_comes_back(user):
    user.desk.edit("Add level", lambda dungeon: add_level(dungeon, 1))
    user.keys("PgDown")
    user.draw_room((0, 0), (4, 4))
    user.place("Event", "Your own", (2, 2))
    user.add("success", "Bring in")
    user.keys("PgUp")
    user.keys("Esc")
    assert sentence(user).startswith("Brings in [a monster not yet chosen]")
    user.press("Pick on the map")
    user.keys("PgUp")
    user.click(*CHEST)
    assert user.only(Monster).stance == "guard"
    user.click(*ZOMBIE)
    assert sentence(user).startswith("Brings in the Zombie in room 2 on level 1 when")
    assert user.only(Monster).stance == "reserve"
    user.press("Remove Bring in")
    assert user.only(Monster).stance == "guard" and not user.only(Event).success


def test_conditions_and_results_are_added_and_filled_in(user):
    user.desk.edit("Add", lambda d: d.but(handouts=[Handout(id=900, title="Help")], next_id=901))
    user.place("Event", "Your own", (2, 0))
    user.choose("when", "A monster falls")
    user.click(*ZOMBIE)
    user.add("only_if", "The party lacks a key")
    user.enter("only_if.0.key", "Horn")
    user.add("success", "Give the party")
    user.enter("success.0.gold", "-3")
    assert user.row("success.0.gold").why_refused
    user.enter("success.0.gold", "25")
    user.add("success", "Show a handout")
    user.choose("success.1", "Help")
    user.add("success", "Meet a goal")
    user.choose("success.2", "Main goal")
    assert sentence(user) == (
        "Gives the party 25 gold, shows the letter “Help” and meets the main goal "
        "when the Zombie in room 2 falls. Only if the party lacks the Horn."
    )


def test_every_condition_and_result_has_rows_and_can_be_removed(user):
    user.place("Event", "Your own", (2, 0))
    blank = user.only(Event)
    for part, captions in (("only_if", CONDITIONS), ("success", VERBS)):
        for sort in captions:
            user.row(part).editor.entered.emit(sort)
            if user.canvas.handler is not user.design.handler:
                user.keys("Esc")
            assert len(getattr(user.only(Event), part)) == 1
            user.press(f"Remove {captions[sort]}")
            assert user.only(Event) == blank


def test_a_check_shows_its_numbers_and_what_comes_of_failing(user):
    user.place("Event", "Warning at a door", (2, 0))
    assert "within 1 square, every hero rolls Magic over 5." in sentence(user)
    user.choose("check.kind", "Hard check")
    assert "not from the rulebook" in user.row("check.ours").editor.note.text()
    user.add("failure", "Let a monster strike")
    assert "No monster sleeps or lies in ambush" in sentence(user)
    user.add("failure", "Hurt")
    user.choose("trap.kind", "Tough trap")
    assert "hurts every hero (Attack +4)" in sentence(user)
    assert "trap.disarm" not in user.design.inspector.form.rows
    user.tick("trap.poisoned")
    assert "(Attack +4, Poisonous)" in sentence(user)
    user.choose("check", "A riddle")
    user.enter("riddle.answer", "A <b>")
    user.choose("clue", "The party has gold")
    assert "The answer is “A <b>”. There is a clue if the party has 10 gold." in sentence(user)
    user.choose("check", "None")
    assert {"failure", "trap.kind", "clue"}.isdisjoint(user.design.inspector.form.rows)


def test_a_door_names_its_lever_and_says_when_it_has_none(user):
    user.place("Event", "Lever and portcullis", (2, 0), PASSAGE)
    user.desk.select(Selection.of(user.level, gates(user)[0]))
    assert "Raises the portcullis to room" in user.row("event.0").editor.note.text()
    user.press("Lever in room")
    assert user.desk.things == [user.only(Event)]
    [gate] = gates(user)
    user.menu("Delete")
    assert not gates(user)
    user.desk.select(Selection.of(user.level, gate))
    user.tick("sealed")
    notes = [label.text() for label in user.design.inspector.findChildren(QLabel)]
    assert "No event opens it yet, so nobody can pass." in notes


def test_an_offer_is_added_from_a_monsters_form_and_goes_where_it_goes(user):
    user.place("Select", None, ZOMBIE)
    user.press("Add an offer")
    user.type("Offer a sandwich")
    assert "talk with the Zombie: “Offer a sandwich”" in sentence(user)
    user.desk.select(Selection())
    user.drag(ZOMBIE, (12, 2), (13, 2))
    assert user.only(Event).at == user.only(Monster).at == (13, 2)
    assert user.only(Monster).attitude == "parley"
    user.keys("Ctrl+D")
    (copy,) = user.desk.things
    assert user.level.all(Event)[1].subject == copy.id


def test_a_tolls_price_is_changed_in_one_place(user):
    user.place("Event", "Toll", ZOMBIE)
    user.enter("only_if.0.gold", "3")
    assert sentence(user).endswith("Makes peace with the Zombie. Costs 3 gold.")


def test_the_inscription_follows_a_change_of_password(user):
    user.place("Event", "Password door", (2, 0), DOOR)
    user.enter("riddle.answer", "Turnip")
    assert user.level.all(Event)[0].success_text.endswith("The word is TURNIP.")


def test_the_clipboard_forgets_its_links_in_another_dungeon(user):
    user.place("Event", "Alarm", (2, 0), ZOMBIE)
    user.menu("Copy")
    for expected in ("the Zombie in room 2", "[a monster that is missing]"):
        user.menu("Paste")
        user.click(3, 2)
        assert sentence(user).startswith(f"Rouses {expected}")
        user.desk.open(sketch(HALLS))
        user.settle()


def test_it_is_moved_copied_and_erased_and_never_hides_what_it_lies_over(user):
    user.place("Event", "Check", CHEST)
    user.keys("Esc", "Esc")
    user.click(*CHEST)
    assert user.desk.things == [user.only(Chest)]
    user.keys("Esc")
    user.drag((19.26, 1.74), (19.26, -0.26))
    assert (user.only(Event).at, user.only(Chest).at) == ((19, 0), CHEST)
    user.keys("Ctrl+D")
    assert [event.name for event in user.level.all(Event)] == ["Loose stones"] * 2
    user.place("Erase", None, (19, 0))
    assert user.only(Event).at != (19, 0)


def test_the_players_see_a_lever_and_a_gate_and_nothing_that_joins_them(user):
    user.place("Event", "Reward", (3, 2))
    user.place("Event", "Lever and portcullis", (2, 0), PASSAGE)
    user.menu("Players’ map")
    level = user.canvas.level
    assert [prop.kind for prop in level.all(Prop)] == ["lever"] and not level.all(Event)
    assert not any(door.sealed for door in level.all(Door)) and not user.canvas.handler.overlay()


def test_a_result_moves_up_its_list_in_one_step_of_undo(user):
    user.place("Event", "Healing fountain", (2, 0))
    user.add("success", "Give the party")
    before = user.desk.dungeon
    user.press("Move up Give the party")
    assert sentence(user).startswith("Gives the party 10 gold and heals every hero")
    user.keys("Ctrl+Z")
    assert user.desk.dungeon == before
