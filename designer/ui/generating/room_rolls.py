"""Rolling one room of the open dungeon again."""

from typing import TYPE_CHECKING

from designer.editing.selection import Selection
from designer.generation.drawn_maps import room_by_id
from designer.generation.rolling_again import roll_contents, roll_text
from designer.rulebook.dice import fresh_seed
from designer.ui.dialogs import messages

if TYPE_CHECKING:
    from designer.ui.window import Window


def roll_room_text(window: "Window", room_id: int) -> None:
    if _is_own(window, room_id):
        text = "You wrote or changed this room’s text. Undo would bring it back."
        if messages.ask(window, "Replace your words?", text, "Replace", "Keep them") != "Replace":
            return
    if window.desk.edit("Roll the text", lambda dungeon: roll_text(dungeon, room_id, fresh_seed())):
        _read_out(window, room_id)


def roll_room_contents(window: "Window", room_id: int) -> None:
    if window.desk.edit("Roll the contents", lambda d: roll_contents(d, room_id, fresh_seed())):
        if _is_own(window, room_id):
            window.notice.say("Your own text is as you left it, so see whether it still fits.")
        else:
            _read_out(window, room_id)


def _is_own(window: "Window", room_id: int) -> bool:
    dungeon = window.desk.dungeon
    return dungeon.origin.is_own(room_by_id(dungeon, room_id)[1].read_aloud)


def _read_out(window: "Window", room_id: int) -> None:
    """The inspector shows the new text."""
    desk = window.desk
    window.design.take_up("Select")
    desk.select(Selection.of(*room_by_id(desk.dungeon, room_id)))
