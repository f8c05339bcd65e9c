"""The panel for choosing who goes on a delve: a saved party, or one made up on the spot."""

from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QComboBox, QGridLayout, QLabel, QWidget

from designer.drawing.look import Look
from designer.drawing.scene import Item
from designer.drawing.tokens import Token, token_symbol
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry
from designer.model.limits import MAX_PARTY
from designer.model.party import Member, Party
from designer.rulebook.names import hero_names
from designer.ui.chosen_party import ChosenParty
from designer.ui.inn.dialog import visit_inn
from designer.ui.play.going_back import GoingBack
from designer.ui.widgets import (
    ElidedLabel,
    as_tooltip,
    button,
    clear,
    column,
    heading,
    icon_button,
    label,
    row,
    scrolling,
    surface,
    symbol_pixmap,
)


class PartyPicker(QWidget):
    changed = Signal()

    def __init__(self, chosen: ChosenParty) -> None:
        super().__init__()
        self.chosen, self.parties = chosen, chosen.parties
        self._offered: list[Party] = []
        self._dungeon = Dungeon()
        self._look: Look | None = None
        self._cards, self._kinds = column(gap=6), QGridLayout()
        self._kinds.setSpacing(6)
        self._count, self._advice = label(tone="muted"), label(tone="small", wrap=True)
        self.source = QComboBox()
        self.source.setAccessibleName("Which party")
        self.source.activated.connect(
            lambda index: self.chosen.choose([None, *self._offered][index])
        )
        self._inn = button("Visit the inn…", self.visit_inn, "mdi6.glass-mug-variant")
        self.going_back = GoingBack(chosen)
        self.going_back.changed.connect(self.changed)
        self._invitation = heading("")
        self._adding = surface("clear", column(8, self._invitation, self._kinds))
        parts = (self.source, self._inn, self.going_back, 2, self._cards, self._advice)
        inside = surface(
            "clear", column(*parts, self._adding, None, gap=6, margins=(14, 0, 14, 12))
        )
        top = row(heading("Party"), None, self._count, margins=(16, 14, 16, 0))
        self.setLayout(column(top, scrolling(inside)))
        for signal in (chosen.changed, chosen.parties.changed):
            signal.connect(self._list_parties)

    @property
    def party(self) -> Party | tuple[str, ...]:
        return self.saved or self.chosen.kinds

    @property
    def saved(self) -> Party | None:
        return self.chosen.saved

    @property
    def _is_lone(self) -> bool:
        return bool(self._look and self._look.catalogue.rules.lone)

    def visit_inn(self) -> None:
        if party := visit_inn(self.window(), self._dungeon, self.parties, self.saved):
            self.chosen.choose(party)

    def offer(self, dungeon: Dungeon, look: Look) -> None:
        """List the heroes and the saved parties that could go into this dungeon."""
        self._dungeon, self._look, library = dungeon, look, look.catalogue.library
        self._inn.setToolTip(f"Build, equip and save a party at {look.catalogue.rules.inn.name}")
        clear(self._kinds)
        self._invitation.setText("Or send instead" if self._is_lone else "Add a hero")
        # Two abreast, if every name has room.
        metrics = self.fontMetrics()
        abreast = 1 + all(metrics.horizontalAdvance(e.name) <= 70 for e in library.of("hero"))
        for index, entry in enumerate(library.of("hero")):
            each = button(entry.name, partial(self.add, entry))
            each.setIcon(QIcon(symbol_pixmap(self._token(entry, look), 24)))
            each.setIconSize(QSize(24, 24))
            each.setStyleSheet("text-align: left; padding: 2px 6px;")
            each.setAccessibleName(f"{'Send' if self._is_lone else 'Add'} {entry.name}")
            summary = look.catalogue.rules.summary(look.catalogue.entry_stats(entry))
            stats = ", ".join(f"{stat.name} {stat.value}" for stat in summary.stats)
            each.setToolTip(as_tooltip(". ".join([stats, *(t.name for t in summary.traits)])))
            self._kinds.addWidget(each, *divmod(index, abreast))
        self._list_parties()

    def add(self, entry: Entry) -> None:
        kinds = () if self._is_lone else self.chosen.kinds
        if len(kinds) < MAX_PARTY:
            self.chosen.choose((*kinds, entry.id))

    def remove(self, index: int) -> None:
        kinds = self.chosen.kinds
        self.chosen.choose(kinds[:index] + kinds[index + 1 :])

    def _token(self, entry: Entry, look: Look, member: Member | None = None) -> list[Item]:
        pictures = {**(self.saved.pictures if self.saved else {}), **look.pictures}
        return token_symbol(Token.of(entry, pictures, member).as_of_its_kind(), look.theme)

    def _list_parties(self) -> None:
        self._offered = self.parties.of(self._dungeon.rules)
        names = [party.name for party in self._offered]
        index = names.index(self.saved.name) + 1 if self.saved and self.saved.name in names else 0
        self.source.clear()
        self.source.addItems(["A party made up now", *names])
        self.source.setCurrentIndex(index)
        self.going_back.offer(self._dungeon, self._offered)
        if self._look:
            self._show_party()

    def _add_card(self, member: Member, kind: str, entry: Entry | None, *extras: QWidget) -> None:
        face = QLabel()
        if entry and self._look:
            face.setPixmap(symbol_pixmap(self._token(entry, self._look, member), 36))
        words = column(ElidedLabel(member.billing, "strong"), ElidedLabel(kind, "small"), gap=1)
        line = row(face, words, *extras, margins=(9, 5, 7, 5))
        line.setStretch(1, 1)
        self._cards.addWidget(surface("card", line))

    def _show_saved(self, party: Party, look: Look) -> int:
        """Gives the number of its heroes who can go."""
        own = {(entry.role, entry.id): entry for entry in party.entries}
        for member in party.members:
            key = member.role, member.entry
            entry = own.get(key) or look.catalogue.library.get(*key)
            kind = entry.name if entry else member.entry
            self._add_card(member, f"{kind} · dead" if member.dead else kind, entry)
        return sum(member.role == "hero" and not member.dead for member in party.members)

    def _show_made_up(self, look: Look) -> int:
        entries = (look.catalogue.library.get("hero", kind) for kind in self.chosen.kinds)
        kinds = [entry for entry in entries if entry]
        names = hero_names([entry.name for entry in kinds])
        for index, (name, entry) in enumerate(zip(names, kinds, strict=True)):
            drop = icon_button("mdi6.close", f"Remove {name}", partial(self.remove, index), 26)
            self._add_card(Member(name=name, entry=entry.id), entry.name, entry, drop)
            drop.setHidden(self._is_lone)
        return len(names)

    def _show_party(self) -> None:
        assert self._look
        rules = self._look.catalogue.rules
        clear(self._cards)
        saved, look = self.saved, self._look
        size = self._show_saved(saved, look) if saved else self._show_made_up(look)
        sizes = rules.party_sizes
        self._adding.setVisible(not self.saved)
        self._count.setText(f"{size} {'hero' if size == 1 else 'heroes'}")
        meant = f"{sizes[0]} to {sizes[-1]} heroes" if len(sizes) > 1 else f"a party of {sizes[0]}"
        meant = "a lone hero" if self._is_lone else meant
        self._advice.setText(f"{rules.name} is meant for {meant}.")
        self._advice.setVisible(size not in sizes)
        self.changed.emit()
