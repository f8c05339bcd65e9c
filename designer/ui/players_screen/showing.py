"""The menu of what the Overfiend can show. What the party has just come across is at its top."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from designer.engine.core.figure import Figure
from designer.engine.core.log import Said
from designer.engine.core.state import Table
from designer.engine.core.words import Written
from designer.engine.epilogue import goal_sentences
from designer.engine.unnumbered import name_of
from designer.engine.witness import perceived
from designer.model import markup
from designer.model.dungeon import Dungeon
from designer.model.handouts import Handout
from designer.model.things import Room
from designer.printing.handouts.finds import sheets_of
from designer.ui.dialogs.one_line import OneLine
from designer.ui.play.map.pieces import token_of
from designer.ui.players_screen.slides import Likeness, Papers, Slide, Words
from designer.ui.style import icon
from designer.ui.widgets import as_caption

Offer = tuple[str, Callable[[], Slide]]
Show = Callable[[Slide], None]
_AT_THE_TOP, _MOST, _LONGEST = 3, 30, 48
_DEEPEST_SHEET = 440


def fill_show_menu(menu: QMenu, table: Table | None, show: Show) -> None:
    if table:
        dungeon, found = table.delve.dungeon, table.story.handouts
        handouts = (dungeon.handout(handout) for handout in reversed(found))
        for more, sign, offers in (
            ("Earlier text", "mdi6.script-text-outline", _texts(table)),
            ("More handouts", "mdi6.email-open-outline", _papers(dungeon, filter(None, handouts))),
            ("Others met", "mdi6.emoticon-devil-outline", _met(table)),
        ):
            listed = [offer for offer, _ in zip(offers, range(_MOST), strict=False)]
            _add(menu, listed[:_AT_THE_TOP], show, sign)
            if listed[_AT_THE_TOP:]:
                _add(menu.addMenu(more), listed[_AT_THE_TOP:], show, sign)
            menu.addSeparator()
        _add(menu, [("The introduction and the goal", partial(_introduction, table))], show)
        if unfound := list(_papers(dungeon, (h for h in dungeon.handouts if h.id not in found))):
            _add(menu.addMenu("A handout not yet found"), unfound, show)
    menu.addAction("Your own words…", partial(_ask_for_words, menu.parentWidget(), show))


def likeness(table: Table, figure: Figure) -> Slide:
    return Likeness(name_of(figure), token_of(table, figure, portrait=True, numbered=False))


def papers(dungeon: Dungeon, handout: Handout) -> Slide:
    return Papers(sheets_of(dungeon, handout, most=_DEEPEST_SHEET))


def room_text(dungeon: Dungeon, room: Room) -> Words | None:
    """Without its name, which is the Overfiend's and may give the game away."""
    png = dungeon.pictures.get(room.picture, b"")
    return Words("", room.read_aloud, png) if png or room.read_aloud.strip() else None


def _add(menu: QMenu, offers: list[Offer], show: Show, sign: str = "") -> None:
    def put_up(make: Callable[[], Slide]) -> None:
        show(make())

    for caption, make in offers:
        short = caption if len(caption) <= _LONGEST else f"{caption[: _LONGEST - 1]}…"
        action = menu.addAction(as_caption(short), partial(put_up, make))
        if sign:
            action.setIcon(icon(sign))


def _texts(table: Table) -> Iterator[Offer]:
    """What has been read out, latest first: rooms' text, events' text and speech."""
    dungeon, rooms = table.delve.dungeon, set[int]()
    for entry in reversed(table.log):
        if isinstance(entry, Said):
            prose = "\n\n".join(part.text for part in entry.words if isinstance(part, Written))
            if prose and not entry.private:
                yield " ".join(markup.plain(prose).split()), partial(Words, "", prose)
        elif (line := entry.line(table)) and line.room and line.room not in rooms:
            rooms.add(line.room)
            found = dungeon.find(line.room)
            if found and isinstance(room := found[1], Room) and (text := room_text(dungeon, room)):
                name = f", {room.name}" if room.name else ""
                yield f"Room {room.number}{name}", partial(Words, "", text.prose, text.png)


def _papers(dungeon: Dungeon, handouts: Iterator[Handout]) -> Iterator[Offer]:
    return ((handout.label, partial(papers, dungeon, handout)) for handout in handouts)


def _met(table: Table) -> Iterator[Offer]:
    """One of each name. Those in sight come first."""
    met = [f for f in reversed(table.figures.values()) if f.is_monster and f.met]
    names: dict[str, Figure] = {}
    for figure in sorted(met, key=lambda f: f.fallen or not perceived(table, f)):
        names.setdefault(name_of(figure), figure)
    return ((name, partial(likeness, table, figure)) for name, figure in names.items())


def _introduction(table: Table) -> Slide:
    dungeon = table.delve.dungeon
    goals = (f"⟦b⟧{markup.literal(goal)}⟦/b⟧" for goal in goal_sentences(table.delve))
    prose = "\n\n".join([dungeon.introduction, *goals])
    return Words(dungeon.shown_title, prose, dungeon.pictures.get(dungeon.cover, b""))


def _ask_for_words(parent: QWidget | None, show: Show) -> None:
    field = QLineEdit()
    dialog = OneLine(parent, "What shall the players read?", field, verb="Show it")
    if dialog.ask() and (words := field.text().strip()):
        show(Words("", markup.literal(words)))
