"""The pages beside the table of rooms: the heroes, the deaths, the endings and party sizes."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from designer.analysis.simulate.assumptions import assumed
from designer.analysis.simulate.fate import DEATH
from designer.analysis.simulate.report import Report
from designer.analysis.simulate.spotlight import deeds_of
from designer.analysis.simulate.tally import Share, Tally, percent
from designer.content.themes import theme
from designer.drawing.tokens import Token, token_symbol
from designer.engine.core.state import Deed
from designer.engine.epilogue import labelled
from designer.text import counted
from designer.ui.balance.gauges import RIGHT, Key, Meter, OutcomeBar, Pill
from designer.ui.balance.survey import Survey
from designer.ui.balance.wording import deaths_and_routs, heroes, interval, verdict
from designer.ui.balance.work import SIZE_RUNS
from designer.ui.style import restyle
from designer.ui.widgets import (
    ElidedLabel,
    as_tooltip,
    clear,
    column,
    heading,
    label,
    row,
    surface,
    symbol_pixmap,
)

_CAUSES = 7
_FACE = 24
_WAITING = "Waiting for its turn to be played…"
_STOPPED = "Cancelled before its turn. Press Run again"
_NO_ODDS = "Not played. The notice on the map says why"
_DEEDS: dict[str, Deed] = {
    "Hits": "hit",
    "Heals": "heal",
    "Helps": "help",
    "Locks": "lock",
    "Traps": "trap",
    "Finds": "find",
}


class Ranking(QWidget):
    """Names with a bar each. Its rows are kept, since the figures change four times a second."""

    def __init__(self, colour: str, names: int = 170) -> None:
        super().__init__()
        self._names = names
        self._colour, self._grid = colour, QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(7)
        self.rows: list[tuple[ElidedLabel, Meter, ElidedLabel]] = []

    def show_shares(self, shares: Sequence[tuple[str, Share]]) -> None:
        if len(shares) != len(self.rows):
            clear(self._grid)
            self.rows = [self._add_row(line) for line in range(len(shares))]
        for (name, share), (caption, meter, figure) in zip(shares, self.rows, strict=True):
            caption.setText(name)
            caption.setToolTip(as_tooltip(name))
            meter.show_value(share.value)
            figure.setText(percent(share))
            figure.setToolTip(f"{share.some:,} of {share.of:,}")

    def _add_row(self, line: int) -> tuple[ElidedLabel, Meter, ElidedLabel]:
        parts = caption, _, figure = (
            ElidedLabel(),
            Meter(self._colour, 10),
            ElidedLabel("", "strong"),
        )
        caption.setFixedWidth(self._names)
        figure.setFixedWidth(42)
        figure.setAlignment(RIGHT)
        for place, part in enumerate(parts):
            self._grid.addWidget(part, line, place)
        return parts


class Deaths(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.heroes, self.causes = Ranking("#E2703F"), Ranking("#A47BB8")
        self._chance, self._note = label(tone="small"), label(tone="small")
        parts = (
            row(heading("By hero"), None, self._chance),
            *(self.heroes, 8),
            row(heading("By cause"), None, self._note),
            *(self.causes, None),
        )
        self.setLayout(column(*parts, margins=(16, 6, 16, 12)))

    def show_report(self, report: Report | None) -> None:
        party, causes = (report.heroes(), report.causes()) if report else ([], [])
        self.heroes.show_shares([(f"{hero.name} the {hero.kind}", hero.dies) for hero in party])
        total = sum(deaths for _, deaths in causes)
        if len(causes) > _CAUSES + 1:
            causes[_CAUSES:] = [("Everything else", sum(n for _, n in causes[_CAUSES:]))]
        self.causes.show_shares([(cause, Share(deaths, total)) for cause, deaths in causes])
        fate = report.tally.fate if report else DEATH
        self._chance.setText(fate.chance)
        none, some = f"Nobody {fate.fell}", f"Share of all the {fate.noun}s"
        self._note.setText(none if report and not total else some)


class Heroes(QWidget):
    """What each hero does and brings home."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[ElidedLabel]] = []
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(2)
        self._grid.setColumnStretch(1, 1)
        self.faces: list[QLabel] = []
        note = (
            "In an average delve. Helps are spells, prayers and commands that take effect. The "
            "living share the gold evenly. Items are those found and brought home."
        )
        parts = (self._grid, label(note, "small", wrap=True), None)
        self.setLayout(column(*parts, margins=(16, 6, 16, 12)))

    def show_report(self, report: Report | None) -> None:
        lines = [["Hero", *_DEEDS, "Gold", "Items"]]
        for hero in report.heroes() if report else ():
            assert report
            deeds = (_mean(deeds_of(report, hero, kind)) for kind in _DEEDS.values())
            lines.append([hero.name, *deeds, f"{hero.gold:,.0f}", _mean(hero.items)])
        if len(lines) != len(self.rows):
            clear(self._grid)
            self.rows = [
                [self._add_cell(line, place) for place in range(len(lines[0]))]
                for line in range(len(lines))
            ]
            self.faces = [QLabel() for _ in lines[1:]]
            for line, face in enumerate(self.faces, 1):
                face.setFixedWidth(_FACE + 2)
                self._grid.addWidget(face, line, 0)
        for face, token in zip(self.faces, _tokens(report) if report else (), strict=True):
            face.setPixmap(_portrait(token))
        for cells, texts in zip(self.rows, lines, strict=True):
            for cell, text in zip(cells, texts, strict=True):
                cell.setText(text)

    def _add_cell(self, line: int, place: int) -> ElidedLabel:
        cell = ElidedLabel(tone="small" if not line else "" if place else "strong")
        if place:
            cell.setFixedWidth(42 if place == len(_DEEDS) + 1 else 37)
            cell.setAlignment(RIGHT)
        self._grid.addWidget(cell, line, place + 1)
        return cell


def _tokens(report: Report) -> list[Token]:
    delve = report.delve
    pictures = {**delve.roster.pictures, **delve.dungeon.pictures}
    party = (hero for hero in delve.party if hero.entry.role == "hero")
    return [Token.of(hero.entry, pictures, hero.member).as_of_its_kind() for hero in party]


@lru_cache(maxsize=32)
def _portrait(token: Token) -> QPixmap:
    return symbol_pixmap(token_symbol(token, theme("ink")), _FACE)


def _mean(number: float) -> str:
    return "–" if number < 0.05 else f"{number:.1f}" if number < 9.95 else f"{number:.0f}"


class Endings(QWidget):
    """How the delves end, and what was assumed of the players."""

    def __init__(self) -> None:
        super().__init__()
        self._bar, self.key = OutcomeBar(26), Key(intervals=True)
        self.summary, self.assumed = label(wrap=True), label(tone="small", wrap=True)
        self.goals = Ranking("#5FA8E0", 270)
        met = heading("How often each goal is met"), self.goals
        terms = heading("What is assumed"), self.assumed
        parts = (self._bar, self.key, self.summary, 2, *met, 2, *terms)
        self.setLayout(column(*parts, None, gap=6, margins=(16, 6, 16, 12)))

    def show_report(self, report: Report | None) -> None:
        self._bar.show_tally(report.tally if report else None)
        self.key.show_tally(report.tally if report else None)
        goals = report.goals() if report else []
        self.goals.show_shares([(labelled(goal), met) for goal, met in goals])
        self.assumed.setText(assumed(report.delve) if report else "")
        self.summary.setText(_summary(report) if report else "")


def _summary(report: Report) -> str:
    tally = report.tally
    return (
        f"They win {percent(tally.share('victory'), banded=False)} of delves. A typical one takes "
        f"{counted(tally.length(0.5), 'turn')}, and they enter {report.explored:.0%} of the rooms."
    )


class SizeRow(QWidget):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.name, self._bar, self._pill = label(heroes(size)), OutcomeBar(), Pill()
        self.victory, self.danger = label(tone="strong"), label(tone="strong")
        self.why = ElidedLabel(tone="small")
        self.name.setFixedWidth(62)
        for figure in (self.victory, self.danger):
            figure.setFixedWidth(46)
            figure.setAlignment(RIGHT)
        self._odds = surface("clear", row(self._bar, self.victory, self.danger, self._pill))
        line = row(self.name)
        for part in (self._odds, self.why):
            line.addWidget(part, 1)
        self.setLayout(line)
        self.setFixedHeight(self._pill.height())

    def show_tally(self, tally: Tally | None, chosen: bool, why_none: str) -> None:
        restyle(self.name, tone="strong" if chosen else "muted")
        self.why.setText(why_none)
        self.why.setVisible(not tally)
        self._odds.setVisible(bool(tally))
        if not tally:
            return
        self._bar.show_tally(tally)
        self._pill.show_shade(verdict(tally.danger))
        self._odds.setToolTip(deaths_and_routs(tally).capitalize())
        for figure, share in ((self.victory, tally.share("victory")), (self.danger, tally.danger)):
            figure.setText(percent(share))
            figure.setToolTip(f"Likely {interval(share)}, by {share.of:,} runs")


class Sizes(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.rows: dict[int, SizeRow] = {}
        self._list = column()
        titles = [label("Win", "small"), label("Danger", "small")]
        for title in titles:
            title.setFixedWidth(46)
            title.setAlignment(RIGHT)
        note = (
            "Ordinary heroes: those that the dungeon is meant for, with fewer or more. Other sizes "
            f"get up to {SIZE_RUNS} runs each. Pick one under Party to see all of its figures."
        )
        head = row(heading("If more or fewer come"), None, *titles, margins=(0, 0, 66, 0))
        parts = (head, self._list, 2, label(note, "small", wrap=True), None)
        self.setLayout(column(*parts, margins=(16, 6, 16, 12)))

    def show_sizes(self, sizes: range, survey: Survey) -> None:
        if list(sizes) != list(self.rows):
            clear(self._list)
            self.rows = {size: SizeRow(size) for size in sizes}
            for each in self.rows.values():
                self._list.addWidget(each)
        figures = survey.figures
        tallies, main = (figures.sizes, figures.report.tally) if figures else ({}, None)
        why_none = _WAITING if survey.running else _NO_ODDS if survey.problem else _STOPPED
        for size, each in self.rows.items():
            tally = tallies.get(size)
            each.show_tally(tally, tally is not None and tally is main, why_none)
