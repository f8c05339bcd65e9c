"""The strip above Balance mode's map: who goes, how they behave, and how the runs are going."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFrame

from designer.engine.core.players import TACTICS
from designer.model.party import Party
from designer.ui.balance.gauges import Meter
from designer.ui.balance.survey import RUNS, Survey
from designer.ui.balance.wording import heroes
from designer.ui.chosen_party import meant_party
from designer.ui.desk import Desk
from designer.ui.play.briefing import TEMPER_NOTES
from designer.ui.widgets import ElidedLabel, button, label, row, show_either


class SetupBar(QFrame):
    def __init__(self, desk: Desk, survey: Survey) -> None:
        super().__init__()
        self._desk, self._survey, self._chosen = desk, survey, survey.chosen
        self._offered: list[Party | tuple[str, ...]] = []
        self.setFixedHeight(48)
        self.party, self.tactics, self.runs = QComboBox(), QComboBox(), QComboBox()
        captioned = []
        for name, box, width in (
            ("Party", self.party, 184),
            ("Tactics", self.tactics, 108),
            ("Runs", self.runs, 92),
        ):
            box.setAccessibleName(name)
            box.setFixedWidth(width)
            captioned.append(row(label(name, "small"), box, 4))
        for index, temper in enumerate(TACTICS):
            self.tactics.addItem(temper.capitalize())
            self.tactics.setItemData(index, TEMPER_NOTES[temper], Qt.ItemDataRole.ToolTipRole)
        self.runs.addItems([f"{runs:,}" for runs in RUNS])
        self.runs.setToolTip("How many times the dungeon is played. More runs give surer figures")
        self.party.activated.connect(lambda index: self._chosen.choose(self._offered[index]))
        self.tactics.activated.connect(lambda index: survey.choose_tactics(TACTICS[index]))
        self.runs.activated.connect(lambda index: survey.choose_runs(RUNS[index]))
        self.state, self.meter = ElidedLabel(tone="small"), Meter()
        self.meter.setFixedWidth(48)
        self._again = button("Run again", survey.run_again, "mdi6.refresh")
        self._again.setToolTip("Play it all again with other dice")
        self._cancel = button("Cancel", survey.cancel, "mdi6.stop")
        self._cancel.hide()
        parts = (*captioned, None, self.state, self.meter, self._cancel, self._again)
        self.setLayout(row(*parts, margins=(16, 0, 16, 0)))
        survey.changed.connect(self._refresh)
        survey.outdated.connect(self.list_parties)
        self._chosen.parties.changed.connect(self.list_parties)

    def list_parties(self) -> None:
        if not self.isVisible():
            return
        dungeon, chosen = self._desk.dungeon, self._chosen.party
        meant = meant_party(dungeon)
        sizes = (size for size in self._desk.catalogue.rules.party_sizes if size != len(meant))
        ordinary = [meant, *(meant_party(dungeon, size) for size in sizes)]
        self._offered = [*ordinary, *self._chosen.parties.of(dungeon.rules)]
        if chosen not in self._offered:
            self._offered.append(chosen)
        self.party.clear()
        for each in self._offered:
            if isinstance(each, Party):
                self.party.addItem(each.name)
            elif each == meant:
                self.party.addItem(f"As designed: {heroes(len(each))}")
            else:
                self.party.addItem("From Play: " * (each not in ordinary) + heroes(len(each)))
        self.party.setCurrentIndex(self._offered.index(chosen))

    def _refresh(self) -> None:
        survey = self._survey
        self.tactics.setCurrentIndex(TACTICS.index(survey.tactics))
        self.tactics.setToolTip(TEMPER_NOTES[survey.tactics])
        if survey.runs in RUNS:
            self.runs.setCurrentIndex(RUNS.index(survey.runs))
        self.meter.show_value(survey.progress)
        show_either(self._cancel, self._again, the_first=survey.running)
        self.meter.setVisible(survey.running)
        played = survey.figures.report.tally.runs if survey.figures else 0
        if survey.running:
            state = "Playing…" if played < survey.runs else "Other party sizes…"
        elif survey.progress == 1:
            state = "Up to date"
        else:
            state = f"Stopped at {played:,} runs" if played else "Not played"
        self.state.setText(state)
