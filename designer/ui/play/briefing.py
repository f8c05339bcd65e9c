"""Before a delve: what the party has come for, its temper, the dice and the house rules."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from designer.engine.core.players import MIXED, TACTICS
from designer.model.dungeon import Dungeon
from designer.rulebook.dice import fresh_seed
from designer.ui.lettering import as_html
from designer.ui.naming import NO_HOUSE_RULES, house_rules
from designer.ui.play.seeds import SeedField
from designer.ui.widgets import (
    Segmented,
    button,
    column,
    heading,
    icon_button,
    label,
    row,
    scrolling,
    surface,
)

TEMPER_NOTES = {
    MIXED: "Each seed gets different players: careful, ordinary or headlong.",
    "cautious": "Holds doorways, searches twice, and turns back early.",
    "standard": "Shields the frail, and turns back when badly hurt.",
    "reckless": "Charges in as children do, and never turns back.",
}


class Briefing(QWidget):
    """What the party has come for, and the settings of the delve."""

    def __init__(self, edit_house_rules: Callable[[], None]) -> None:
        super().__init__()
        self._title, self._story = label(tone="title", wrap=True), label(tone="muted", wrap=True)
        self._story.setTextFormat(Qt.TextFormat.RichText)
        self.goal, self._temper_note = label(wrap=True), label(tone="small", wrap=True)
        self._goals, self.temper = heading("Goal"), MIXED
        self._tempers = tempers = Segmented([(temper.capitalize(), "") for temper in TACTICS])
        for each in tempers.buttons:
            each.setStyleSheet("padding: 0 4px;")
        tempers.chosen.connect(lambda index: self.choose_temper(TACTICS[index]))
        self.choose_temper(self.temper)
        self.seed = SeedField(fresh_seed())
        reroll = icon_button("mdi6.dice-multiple", "Another seed", self.reseed)
        seeding = row(self.seed, reroll)
        seeding.setStretch(0, 1)
        self.house = label(wrap=True)
        change = button("House rules…", edit_house_rules, "mdi6.tune-variant")
        parts = (
            *(self._title, self._story, 8),
            *(self._goals, self.goal, 8),
            *(heading("Tactics"), tempers, self._temper_note, 8),
            *(heading("Seed"), seeding),
            label(
                "The seed is a number that decides the dice. Use it again to get the same rolls.",
                "small",
                wrap=True,
            ),
            *(8, heading("House rules"), self.house, row(change, None), None),
        )
        self.setLayout(column(scrolling(surface("clear", column(*parts, margins=(16,) * 4)))))

    def brief(self, dungeon: Dungeon) -> None:
        self._title.setText(dungeon.shown_title)
        story = dungeon.introduction.strip()
        self._story.setText(as_html(story, 400))
        self._story.setVisible(bool(story))
        changes = house_rules(dungeon)
        self.house.setText(". ".join(changes or [NO_HOUSE_RULES]) + ".")

    def show_goals(self, sentences: Sequence[str]) -> None:
        several = len(sentences) > 1
        self._goals.setText("Goals" if several else "Goal")
        self.goal.setText("\n".join("• " * several + sentence for sentence in sentences))

    def reseed(self) -> None:
        old = self.seed.value()
        while self.seed.value() == old:
            self.seed.setValue(fresh_seed())

    def choose_temper(self, temper: str) -> None:
        self.temper = temper
        self._tempers.show_choice(TACTICS.index(temper))
        self._temper_note.setText(TEMPER_NOTES[self.temper])
