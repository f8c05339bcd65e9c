"""The top of Balance mode's panel: a parent's four questions, and the runs to watch."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from designer.analysis.simulate import answers as words
from designer.analysis.simulate.assumptions import assumed, is_great, kit_varies, unsimulated
from designer.analysis.simulate.report import Report
from designer.analysis.simulate.spotlight import left_out
from designer.analysis.simulate.tally import percent
from designer.text import counted, listed
from designer.ui import settings
from designer.ui.balance.gauges import Pill
from designer.ui.balance.questions import AnswerView, PaceBox, SpotlightBar
from designer.ui.balance.wording import DANGER, deaths_and_routs, interval, verdict
from designer.ui.naming import house_rules
from designer.ui.play.seeds import ask_for_seed
from designer.ui.widgets import ElidedLabel, as_tooltip, button, column, label, row

_MOST_RULES = 3
_SURE = "The true chance is very likely in this range (a 95% interval). More runs narrow it"
_SPREAD = (
    "The danger for each kind of player. Careful players lose fewer heroes, but turn back sooner"
)
_ONE_TEMPER = (
    "This is for one kind of player. Choose Mixed tactics to try careful and headlong ones too."
)


class Outcomes(QWidget):
    run_wanted = Signal(object)
    """The seed of a run to watch."""
    disaster_wanted = Signal(object, int)
    """The same, and the length of its log as the fight that went wrong begins."""

    def __init__(self) -> None:
        super().__init__()
        self._report: Report | None = None
        self.pill, self.count = Pill(), label(tone="small")
        self.danger, self.likely = label("–", "figure"), label(tone="small")
        self.danger.setToolTip(as_tooltip(DANGER))
        self.likely.setToolTip(as_tooltip(_SURE))
        self.dangers, self.spread = ElidedLabel(), ElidedLabel(tone="small")
        self.spread.setToolTip(as_tooltip(_SPREAD))
        self.pace, self.spotlight = PaceBox(), SpotlightBar()
        deeds = label("Each hero’s share of the action", "small")
        deeds.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self.length = AnswerView(words.LENGTH, aside=self.pace)
        self.moments = AnswerView(words.MOMENTS, self.spotlight, deeds)
        self.treasure = AnswerView(words.TREASURE)
        self.terms = label(tone="small", wrap=True)
        self.typical = button("Watch a typical run", self._watch_typical, "mdi6.play")
        self.disaster = button("Watch a disaster", self._watch_disaster, "mdi6.skull-outline")
        self._any = button("Any seed…", self._watch_any)
        self._any.setToolTip("Watch the run that has a given seed, with this party and tactics")
        self.pace.changed.connect(lambda: self.show_report(self._report))
        figures = row(self.danger, label("danger", "strong"), self.pill, self.dangers, gap=7)
        figures.setStretchFactor(self.dangers, 1)
        head = row(label(words.DANGER, "muted"), None, self.likely, self.count, gap=0)
        parts = (
            column(head, figures, self.spread, gap=0),
            *(self.length, self.moments, self.treasure),
            column(row(self.typical, self.disaster, self._any, gap=6), self.terms, gap=5),
        )
        self.setLayout(column(*parts, gap=10, margins=(16, 10, 16, 8)))
        self.show_report(None)

    def show_report(self, report: Report | None) -> None:
        self._report, tally = report, report.tally if report else None
        self.danger.setText(percent(tally.danger) if tally else "–")
        self.likely.setText(f"Likely {interval(tally.danger)}" if tally else "")
        self.count.setText(f", by {counted(tally.runs, 'run')}" if tally else "")
        self.dangers.setText(deaths_and_routs(tally).capitalize() if tally else " ")
        self.spread.setText((words.spread(tally) or _ONE_TEMPER) if tally else " ")
        self.pill.show_shade(verdict(tally.danger) if tally else None)
        said = words.answers(replace(report, pace=settings.PACE.get())) if report else None
        self.length.show_answer(said.length if said else None)
        self.moments.show_answer(said.moments if said else None)
        self.treasure.show_answer(said.treasure if said else None)
        self.spotlight.show_heroes(*((report.heroes(), left_out(report)) if report else ([], [])))
        self.typical.setEnabled(bool(tally))
        self._any.setEnabled(bool(tally))
        self.disaster.setEnabled(bool(tally and tally.dangerous))
        self.terms.setText(_terms(report) if report else " ")
        self.terms.setToolTip(as_tooltip(assumed(report.delve)) if report else "")

    def _watch_typical(self) -> None:
        if report := self._report:
            self.run_wanted.emit(report.seed_of(report.tally.typical()))

    def _watch_disaster(self) -> None:
        if report := self._report:
            tally = report.tally
            self.disaster_wanted.emit(report.seed_of(tally.disaster()), tally.disaster_fight())

    def _watch_any(self) -> None:
        if report := self._report:
            first, last = report.seed_of(0), report.seed_of(report.tally.runs - 1)
            words = f"These runs had the seeds {first} to {last}. Any other number plays a new one."
            if (seed := ask_for_seed(self, words, first or 0)) is not None:
                self.run_wanted.emit(seed)


def _terms(report: Report) -> str:
    delve, party = report.delve, report.delve.roster.name
    rules = house_rules(delve.dungeon)
    if len(rules) > _MOST_RULES:
        rules[_MOST_RULES - 1 :] = [f"and {len(rules) - _MOST_RULES + 1} more"]
    return " · ".join(
        (
            party or listed(hero.kind for hero in report.heroes()),
            f"{delve.tactics} tactics",
            *["spell cards or supplies vary"] * kit_varies(delve),
            f"house rules: {', '.join(rules)}" if rules else "no house rules",
            *["all in one trip, not an evening at a time"] * is_great(delve),
            *["special rules are not simulated"] * bool(unsimulated(delve.dungeon)),
        )
    )
