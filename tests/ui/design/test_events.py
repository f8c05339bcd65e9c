"""Placing and editing events."""

from designer.model.events import Event
from designer.model.things import Chest


def test_a_ready_made_event_says_what_it_will_do_as_it_is_edited(user):
    user.draw_room((0, 0), (7, 7))
    user.place("Event", "Warning at a door", (3, 3))

    def sentence():
        return user.row("sentence").editor.note.text()

    assert "within 1 square, every hero rolls (Ordinary check" in sentence()
    user.choose("check.kind", "Hard check")
    assert "house default" in user.row("check.ours").editor.note.text()
    user.choose("failure", "A monster strikes")
    assert "(Hard check" in sentence() and "No monster sleeps or lies in ambush" in sentence()
    user.choose("failure", "Harm")
    user.choose("trap.kind", "Tough trap")
    assert "harmed as by a trap (Tough trap: Attack\xa0+4" in sentence()
    user.tick("checked")
    assert "rolls" not in sentence() and "trap.kind" not in user.design.inspector.form.rows


def test_it_is_moved_copied_and_erased_and_never_hides_what_it_lies_over(user):
    user.draw_room((0, 0), (7, 7))
    user.place("Chest", "Chest", (3, 3))
    user.place("Event", "Check", (3, 3))
    user.keys("Esc", "Esc")
    user.click(3, 3)
    assert user.desk.things == [user.only(Chest)]
    user.keys("Esc")
    user.drag((3.26, 2.74), (5.26, 2.74))
    assert (user.only(Event).at, user.only(Chest).at) == ((5, 3), (3, 3))
    user.keys("Ctrl+D")
    assert [event.name for event in user.level.all(Event)] == ["Loose stones"] * 2
    user.place("Erase", None, (5, 3))
    assert user.only(Event).at != (5, 3)


def test_the_players_map_has_none(user):
    user.draw_room((0, 0), (7, 7))
    user.place("Event", "Reward", (3, 3))
    user.menu("Players’ map")
    assert user.canvas.level.floor_count() and not user.canvas.level.all(Event)
