"""The top of Balance mode's panel: how the delve ends."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from designer.analysis.simulate.report import Report
from designer.analysis.simulate.tally import Share, percent
from designer.text import listed
from designer.ui.balance.gauges import Key, OutcomeBar, Pill
from designer.ui.balance.wording import DANGER, deaths_and_routs, interval, verdict
from designer.ui.naming import house_rules
from designer.ui.play.seeds import ask_for_seed
from designer.ui.widgets import ElidedLabel, as_tooltip, button, column, heading, label, row

_SURE = "The true chance is very likely in this range (a 95% interval). More runs narrow it"


class Headline(QWidget):
    def __init__(self, words: str, *extras: QWidget) -> None:
        super().__init__()
        self.figure, self.range = label("–", "figure"), label(tone="small")
        self.range.setToolTip(as_tooltip(_SURE))
        beside = column(None, label(words, "strong"), self.range, None, gap=0)
        self.setLayout(row(self.figure, beside, *extras, None, gap=9))

    def show_share(self, share: Share | None) -> None:
        self.figure.setText(percent(share) if share else "–")
        self.range.setText(f"likely {interval(share)}" if share else " ")


class Fact(QWidget):
    def __init__(self, tip: str) -> None:
        super().__init__()
        self.figure, self.note = ElidedLabel(tone="strong"), ElidedLabel(tone="small")
        self.setToolTip(as_tooltip(tip))
        self.setLayout(column(self.figure, self.note, gap=0))

    def say(self, figure: str, note: str) -> None:
        self.figure.setText(figure)
        self.note.setText(note)


class Outcomes(QWidget):
    run_wanted = Signal(object)
    """The seed of a run to watch."""
    disaster_wanted = Signal(object, int)
    """The same, and the length of its log as the fight that went wrong begins."""

    def __init__(self) -> None:
        super().__init__()
        self._report: Report | None = None
        self.pill, self.count = Pill(), label(tone="small")
        self.danger, self.victory = Headline("danger", self.pill), Headline("they win")
        self.danger.setToolTip(as_tooltip(DANGER))
        self.dangers = label()
        self._bar, self.key = OutcomeBar(26), Key(intervals=True)
        self.length = Fact("Half of the delves are over by then, and eight in ten are in the range")
        self.gold = Fact("The average. A party that is wiped out brings home nothing")
        self.explored = Fact("The average share of the rooms that the party sets foot in")
        self.terms = label(tone="small", wrap=True)
        self.typical = button("Watch a typical run", self._watch_typical, "mdi6.play")
        self.disaster = button("Watch a disaster", self._watch_disaster, "mdi6.skull-outline")
        self._any = button("Any seed…", self._watch_any)
        self._any.setToolTip("Watch the run that has a given seed, with this party and tactics")
        parts = (
            row(heading("Outcomes"), None, self.count),
            _evenly(row(self.danger, self.victory), 4, 3),
            *(self.dangers, self._bar, self.key),
            _evenly(row(self.length, self.gold, self.explored), 1, 1, 1),
            row(self.typical, self.disaster, self._any, gap=6),
            self.terms,
        )
        self.setLayout(column(*parts, gap=9, margins=(16, 14, 16, 10)))
        self.show_report(None)

    def show_report(self, report: Report | None) -> None:
        self._report, tally = report, report.tally if report else None
        self.danger.show_share(tally.danger if tally else None)
        self.dangers.setText(deaths_and_routs(tally).capitalize() if tally else " ")
        self.victory.show_share(tally.share("victory") if tally else None)
        self.pill.show_shade(verdict(tally.danger) if tally else None)
        self._bar.show_tally(tally)
        self.key.show_tally(tally)
        self.count.setText(f"{tally.runs:,} runs · ranges are 95% intervals" if tally else "")
        self.typical.setEnabled(bool(tally))
        self._any.setEnabled(bool(tally))
        self.disaster.setEnabled(bool(tally and tally.dangerous))
        self.terms.setText(_terms(report) if report else " ")
        if report and tally:
            usually = f"usually {tally.length(0.1):,} to {tally.length(0.9):,}"
            self.length.say(f"{tally.length(0.5):,} turns", usually)
            self.gold.say(f"{tally.mean(tally.gold):,.0f} gold", "brought home")
            self.explored.say(f"{report.explored:.0%} of rooms", "explored")
        else:
            self.length.say("–", "turns")
            self.gold.say("–", "gold brought home")
            self.explored.say("–", "explored")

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


def _evenly(layout: QBoxLayout, *shares: int) -> QBoxLayout:
    for index, share in enumerate(shares):
        layout.setStretch(index, share)
    return layout


def _terms(report: Report) -> str:
    delve, party = report.delve, report.delve.roster.name
    rules = ", ".join(house_rules(delve.dungeon))
    return " · ".join(
        (
            party or listed(hero.kind for hero in report.heroes()),
            f"{delve.tactics} tactics",
            f"house rules: {rules}" if rules else "no house rules",
        )
    )
