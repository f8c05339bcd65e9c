"""What the menus’ commands for generating do to the window."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from designer.editing.rooms import room_by_id
from designer.editing.selection import Selection
from designer.engine.core.figure import HEROES, MONSTERS
from designer.generation.rolling_again import roll_contents, roll_text
from designer.generation.stocking import Stocked
from designer.model.markup import plain
from designer.rulebook.dice import fresh_seed
from designer.ui.dialogs import messages
from designer.ui.generating.generate import GenerateDialog
from designer.ui.generating.stock import StockDialog
from designer.ui.generating.surprise import SurpriseDialog

if TYPE_CHECKING:
    from designer.ui.window import Window


def generate_dungeon(window: "Window", game: str = "") -> None:
    """For the game that is named, or else that of the open dungeon."""
    if not window.files.may_discard():
        return
    game = game or window.desk.dungeon.rules
    dialog = GenerateDialog(window, window.lab, window.party.parties, game)
    if dialog.exec() and dialog.proposal:
        made = dialog.made
        window.files.take(made.dungeon if made else dialog.proposal.dungeon)
        window.party.choose(dialog.picker.party)
        report = (
            made.report if made else "Tools ▸ Stock the dungeon will fill it when you are ready."
        )
        recipe = dialog.proposal.recipe
        window.notice.say(f"Generated from seed {recipe.seed}. " * (not recipe.roll) + report)
    dialog.deleteLater()


def stock_dungeon(window: "Window") -> None:
    dialog = StockDialog(window, window.lab, window.party.parties, window.desk)
    if dialog.exec() and (made := dialog.made):
        window.desk.edit("Stock", lambda _: made.dungeon)
        window.notice.say(made.report)
    dialog.deleteLater()


def surprise_me(window: "Window", game: str = "") -> None:
    """For the game that is named, or else that of the open dungeon."""
    lifecycle = window.play.lifecycle
    if not (window.files.may_discard() and lifecycle.may_drop("Begin another?", "Begin it")):
        return
    dialog = SurpriseDialog(
        window, window.lab, window.party.parties, game or window.desk.dungeon.rules
    )
    if dialog.exec() and (made := dialog.made):
        window.files.take(made.dungeon.but(origin=made.dungeon.origin.but(surprise=True)))
        window.party.choose(dialog.picker.party)
        window.play.live_game.hands.update({HEROES: True, MONSTERS: False})
        lifecycle.begin()
        window.notice.say(" ".join([plain(made.dungeon.introduction), *_misses(made.stocked)]))
    dialog.deleteLater()


def _misses(stocked: Stocked) -> Iterator[str]:
    """With no odds, and no count of rooms."""
    if not stocked.landed:
        got = f"{stocked.odds.rating}, " if stocked.odds.rating else ""
        yield f"(This one is {got}the nearest to {stocked.order.difficulty} that was found.)"
    if not stocked.on_time:
        yield f"(It takes about {stocked.minutes} minutes, the nearest that was found.)"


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
