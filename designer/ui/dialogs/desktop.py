"""Adding the app to the user's desktop, or taking it off."""

from PySide6.QtWidgets import QWidget

from designer.model.errors import Refusal
from designer.ui.dialogs import messages


def offer_desktop(parent: QWidget) -> None:
    from designer import desktop  # It loads Pillow, which the first frame need not wait for.

    if desktop.is_added():
        title = "Overfiend is on this desktop"
        text = "If you have moved its folder since, add it again."
        changes = {"Remove it": desktop.remove, "Add it again": desktop.add}
    else:
        title = "Add Overfiend to this desktop?"
        text = "A double click on a dungeon will then open it. You can undo this here."
        changes = {"Add it": desktop.add}
    if change := changes.get(messages.ask(parent, title, text, "Cancel", *changes)):
        try:
            messages.tell(parent, "Done", change())
        except Refusal as refusal:
            messages.tell(parent, "That could not be done", str(refusal))
