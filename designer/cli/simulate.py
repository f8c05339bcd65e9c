"""`overfiend simulate`."""

import json
import textwrap
from collections.abc import Iterator
from typing import Annotated

import typer

from designer.analysis.simulate.answers import answers
from designer.analysis.simulate.assumptions import assumed
from designer.analysis.simulate.batch import MAX_RUNS
from designer.analysis.simulate.batch import simulate as play_many
from designer.analysis.simulate.minutes import USUAL_PACE
from designer.analysis.simulate.report import Report
from designer.analysis.simulate.tally import ENDINGS, Share
from designer.analysis.simulate.workers import MAX_JOBS, Workers, usual_jobs
from designer.cli.files import Source, about, load
from designer.cli.options import (
    Heroes,
    HouseRules,
    Jobs,
    PaceName,
    RoomNumber,
    Seed,
    Tactics,
    count_from,
    pace_from,
    room_number,
    seed_from,
    trial_from,
)
from designer.cli.terminal import AsJson, progress_bar
from designer.engine.epilogue import goal_sentences, labelled
from designer.text import counted

_WORTH_WORKERS = 200
"""Fewer runs than this are over before a process could start."""


def simulate(
    file: Source,
    runs: Annotated[str, typer.Option(metavar="N", help="How many delves to play.")] = "1000",
    seed: Seed = None,
    jobs: Jobs = None,
    room: RoomNumber = None,
    party: Heroes = None,
    tactics: Tactics = "mixed",
    house_rule: HouseRules = None,
    pace: PaceName = USUAL_PACE,
    as_json: AsJson = False,
) -> None:
    """Play many delves, or one room's fight, and report the odds."""
    total, dice = count_from("--runs", runs, MAX_RUNS), seed_from(seed)
    usual = usual_jobs() if total >= _WORTH_WORKERS else 1
    processes = usual if jobs is None else count_from("--jobs", jobs, MAX_JOBS)
    number, speed, dungeon = room_number(room), pace_from(pace), load(file)
    with about(file), Workers(processes) as workers, progress_bar(total) as progress:
        trial = trial_from(dungeon, party, tactics, house_rule, number)
        delve = trial.delve()
        tally = play_many(trial, dice, total, workers if processes > 1 else None, progress)
    report = Report(delve, dice, tally, speed)
    print(json.dumps(report.as_json()) if as_json else "\n".join(_in_words(report)))


def _percent(share: Share) -> str:
    low, high = share.interval
    return f"{share.value:6.1%}  ({low:.1%} to {high:.1%})"


def _indented(*paragraphs: str) -> Iterator[str]:
    for paragraph in paragraphs:
        yield from (f"  {line}" for line in textwrap.wrap(paragraph, 77))


def _in_words(report: Report) -> Iterator[str]:
    delve, tally, fate = report.delve, report.tally, report.tally.fate
    yield f"{delve.dungeon.shown_title} · {delve.rules.book.name} · {delve.tactics} tactics"
    goals = " ".join(goal_sentences(delve))
    yield f"{goals} {counted(tally.runs, 'run')} from seed {report.seed}.\n"
    for answer in answers(report):
        yield f"{answer.question} {answer.verdict}."
        yield from _indented(answer.detail, answer.warning)
    yield "What is assumed?"
    yield from _indented(assumed(delve))
    yield "\nIn figures, with 95% intervals:"
    yield f"Danger        {_percent(tally.danger)}: {report.difficulty}"
    yield f"  A hero {fate.short.lower():5}{_percent(tally.any_death)}"
    yield f"  Driven off  {_percent(tally.driven_off)}\n"
    for ending in ENDINGS:
        yield f"{ending.capitalize():13} {_percent(tally.share(ending))}"
    if len(delve.goals) > 1:
        yield "\nHow often each goal is met:"
        yield from (f"{_percent(met)}  {labelled(goal)}" for goal, met in report.goals())
    yield (
        f"\nOn average {counted(round(tally.mean(tally.turns)), 'turn')}, "
        f"{tally.mean(tally.gold):,.0f} gold and {report.explored:.0%} of the rooms.\n"
    )
    yield f"{fate.short:>6}  Deeds    Gold  Items"
    for hero in report.heroes():
        yield (
            f"{hero.dies.value:6.1%}  {hero.spotlight:5.0%}  {hero.gold:6,.0f}  {hero.items:5.1f}"
            f"  {hero.name} the {hero.kind}"
        )
    if tally.deaths:
        causes = (f"{cause} {n / tally.deaths:.0%}" for cause, n in report.causes())
        yield f"\n{fate.by}: {', '.join(causes)}"
    yield "\nA room’s figures count only the parties that get there."
    fall = "A fall" if delve.knocks_out else "A death"
    yield f"Level  Room  Reached  Danger  {fall:>7}  Driven off  Harm  Fight turns"
    for room in report.rooms():
        fight = f"{room.fight_turns:.1f}" if room.often_fought else "-"
        yield (
            f"{room.level:5}  {room.number:4}  {room.reached.value:7.0%}  {room.danger.value:6.1%}"
            f"  {room.any_death.value:7.1%}  {room.driven_off.value:10.1%}"
            f"  {room.harm:4.1f}  {fight:>11}  {room.name}{' (drags)' * room.drags}"
        ).rstrip()
    seeds = (("A typical run", tally.typical()), ("A disaster", tally.disaster()))
    yield ""
    yield from (
        f"{name}: play --seed {report.seed_of(run)}" for name, run in seeds if run is not None
    )
