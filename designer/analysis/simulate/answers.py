"""A parent's four questions, answered in the same words on screen, on paper and in a terminal."""

from typing import Any, NamedTuple

from designer.analysis.simulate.assumptions import study
from designer.analysis.simulate.minutes import pace_in_words
from designer.analysis.simulate.report import Report, RoomOdds
from designer.analysis.simulate.spotlight import left_out, what_would_help
from designer.analysis.simulate.tally import Share, Tally, percent
from designer.engine.core.players import TEMPER_WORDS, TEMPERS
from designer.engine.delve import Delve
from designer.text import capitalised, counted, listed

DANGER = "Is it too dangerous?"
LENGTH = "How long will it take?"
MOMENTS = "Does every child get a moment?"
TREASURE = "Is the treasure right?"
_MOST_ROOMS_NAMED = 5


class Answer(NamedTuple):
    question: str
    verdict: str
    """A few words, with no full stop."""
    detail: str
    warning: str = ""
    """Something that the Overfiend may want to change."""

    @property
    def in_full(self) -> str:
        return " ".join(filter(None, (f"{self.verdict}.", self.detail, self.warning)))


class Answers(NamedTuple):
    danger: Answer
    length: Answer
    moments: Answer
    treasure: Answer


def answers(report: Report) -> Answers:
    return Answers(_danger(report), _length(report), _moments(report), _treasure(report))


def spread(tally: Tally) -> str:
    """The danger for each temper, if more than one has played."""
    played = [temper for temper in TEMPERS if tally.by_temper[temper]]
    parts = [
        f"{TEMPER_WORDS[temper]} {'ones' if nth else 'players'} {_plain(tally.danger_for(temper))}"
        for nth, temper in enumerate(played)
    ]
    return f"{capitalised(', '.join(parts))}." if len(parts) > 1 else ""


def _plain(share: Share) -> str:
    return percent(share, banded=False)


def _danger(report: Report) -> Answer:
    tally, fate = report.tally, report.tally.fate
    sentences = [
        f"A hero {fate.falls} in {_plain(tally.any_death)} of delves, and {_party(report.delve)} "
        f"is driven off in {_plain(tally.driven_off)}.",
        spread(tally),
    ]
    if tally.deaths:
        cause, deaths = report.causes()[0]
        share = _plain(Share(deaths, tally.deaths))
        sentences.append(f"The worst {fate.foe}: {cause}, with {share} of the {fate.noun}s.")
    verdict = f"{report.difficulty.capitalize()}: {percent(tally.danger)} danger"
    return Answer(DANGER, verdict, " ".join(filter(None, sentences)))


def _party(delve: Delve[Any]) -> str:
    return "the hero" if delve.rules.book.lone else "the party"


def _length(report: Report) -> Answer:
    low, typical, high = (_rounded(minutes) for minutes in report.minutes)
    usually = f": usually {low:,} to {high:,} minutes" if low < high else ""
    detail = f"An estimate, at {pace_in_words(report.pace)}{usually}."
    if report.tally.share("victory").value < 0.5:
        detail += " Most delves end short of the goal, so a win may take longer."
    slow = [room for room in report.rooms() if room.drags]
    drags = f"The fighting drags in {_rooms(slow)}." if slow else ""
    warning = f"{_missed(report)} {drags}".strip()
    return Answer(LENGTH, f"About {_duration(typical)}", detail, warning)


def _rounded(minutes: int) -> int:
    """No more exact than an estimate deserves."""
    return max(minutes, 1) if minutes < 20 else 5 * round(minutes / 5)


def _duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if minutes < 120:
        return counted(minutes, "minute")
    return counted(hours, "hour") + f" {rest} minutes" * bool(rest)


def _missed(report: Report) -> str:
    """The rooms that most parties never enter."""
    if report.delve.room is not None:
        return ""
    missed = [room for room in report.rooms() if room.reached.value < 0.5]
    secret = study(report.delve).behind_secrets
    hidden = [room for room in missed if room.id in secret]
    passed = [room for room in missed if room.id not in secret]
    parts = [f"never find the secret way to {_rooms(hidden)}"] if hidden else []
    parts += [f"never reach {_rooms(passed)}"] if passed else []
    return f"Most parties {', and '.join(parts)}." if parts else ""


def _rooms(rooms: list[RoomOdds]) -> str:
    if len(rooms) == 1:
        return f"room {rooms[0].number}"
    numbers = [str(room.number) for room in rooms]
    if len(numbers) > _MOST_ROOMS_NAMED + 1:
        numbers[_MOST_ROOMS_NAMED:] = [f"{len(numbers) - _MOST_ROOMS_NAMED:,} more"]
    return f"rooms {listed(numbers)}"


def _moments(report: Report) -> Answer:
    heroes, idle = report.heroes(), left_out(report)
    if not any(hero.id == who for hero in heroes for _, who in report.tally.deeds):
        return Answer(MOMENTS, "Nobody has much to do", "", "Add a monster, a lock or a trap.")
    if len(heroes) == 1:
        return Answer(MOMENTS, f"Yes: {heroes[0].name} goes alone", "")
    shares = ", ".join(f"{hero.name} {hero.spotlight:.0%}" for hero in heroes)
    detail = f"Shares of the hits, heals, helpful spells, locks, traps and finds: {shares}."
    if not idle:
        return Answer(MOMENTS, "Yes, every hero has a fair share", detail)
    who = listed(hero.name for hero in idle) if len(idle) < 4 else f"{len(idle)} heroes"
    verdict = f"{who} {'has' if len(idle) == 1 else 'have'} little to do"
    return Answer(MOMENTS, verdict, detail, what_would_help(report, idle[0]))


def _treasure(report: Report) -> Answer:
    delve, heroes = report.delve, report.heroes()
    gold = round(sum(hero.gold for hero in heroes) / len(heroes))
    items = sum(hero.items for hero in heroes)
    each = " each" * (len(heroes) > 1)
    coins = f"About {gold:,} gold{each}" if gold else "No gold"
    if not items:
        things = "no items"
    elif round(items):
        things = counted(round(items), "item") + " between them" * (len(heroes) > 1)
    else:
        things = "now and then an item"
    inn = delve.rules.book.inn(delve.catalogue, delve.house_rules)
    first = next(m for m in delve.roster.members if m.role == "hero" and not m.dead)
    richest = max(heroes, key=lambda hero: hero.items)
    hoards = len(heroes) > 2 and items >= 2 and richest.items > items * 2 / 3
    warning = f"{richest.name} gets most of the items. Add one that suits the others." * hoards
    return Answer(TREASURE, f"{coins}, and {things}", inn.training_for(gold, first), warning)
