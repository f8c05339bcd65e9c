"""`overfiend suggest`."""

import json
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from designer.analysis.advice.advice import Advice, advise
from designer.analysis.advice.aims import MOST_MINUTES, Aim
from designer.analysis.simulate.minutes import USUAL_PACE
from designer.analysis.simulate.tally import Tally, difficulty, percent
from designer.analysis.simulate.workers import MAX_JOBS, Workers
from designer.cli.files import Source, about, check_apart, check_ending, load, replacing
from designer.cli.options import (
    Heroes,
    HouseRules,
    Jobs,
    PaceName,
    RoomNumber,
    Seed,
    Tactics,
    any_case,
    band_from,
    count_from,
    pace_from,
    room_number,
    seed_from,
    trial_from,
)
from designer.cli.terminal import AsJson, complain, progress_bar
from designer.engine.board.features import Spawn
from designer.formats import SUFFIX, save_dungeon
from designer.model.errors import Refusal

Band = Annotated[
    str | None,
    typer.Option(
        "--difficulty", metavar="WORD", callback=any_case, help="easy, fair, hard or deadly."
    ),
]
Minutes = Annotated[str | None, typer.Option(metavar="N", help="How long it should take.")]
Hero = Annotated[
    str | None, typer.Option(metavar="WHO", help="The name or kind of one who needs more to do.")
]
Output = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", metavar="OUT", readable=False, help="Write it with the best one applied."
    ),
]


def suggest(
    file: Source,
    band: Band = None,
    minutes: Minutes = None,
    hero: Hero = None,
    room: RoomNumber = None,
    seed: Seed = None,
    jobs: Jobs = None,
    party: Heroes = None,
    tactics: Tactics = "mixed",
    house_rule: HouseRules = None,
    pace: PaceName = USUAL_PACE,
    output: Output = None,
    as_json: AsJson = False,
) -> None:
    """Find the changes that bring a dungeon to a difficulty or a length."""
    if band is None and minutes is None and hero is None:
        raise Refusal("say what to aim at: --difficulty, --minutes or --hero.")
    if output:
        check_ending(output, SUFFIX)
        check_apart(output, file)
    wanted = None if band is None else band_from(band)
    length = None if minutes is None else count_from("--minutes", minutes, MOST_MINUTES)
    workers = Workers(None if jobs is None else count_from("--jobs", jobs, MAX_JOBS))
    dice, number, speed, dungeon = seed_from(seed), room_number(room), pace_from(pace), load(file)
    with about(file), workers, progress_bar(100) as progress:
        trial = trial_from(dungeon, party, tactics, house_rule, number)
        heroes = [each for each in trial.delve().party if each.entry.role == "hero"]
        aim = Aim(wanted, length, None if hero is None else _hero_called(hero, heroes), speed)
        with closing(advise(trial, aim, dice, workers if workers.jobs > 1 else None)) as steps:
            for advice in steps:
                progress(int(100 * advice.progress))
    if output:
        with replacing(output):
            save_dungeon(advice.suggestions[0].dungeon if advice.suggestions else dungeon, output)
    if as_json:
        print(json.dumps({"seed": dice, **_as_json(advice, aim, heroes)}))
    else:
        print(
            f"{dungeon.shown_title}, from seed {dice}.", *_in_words(advice, aim, heroes), sep="\n"
        )
    if output and not advice.suggestions:
        complain(f"{output}: there is nothing to apply, so the dungeon is written as it was.")
    elif output and not as_json:
        print(f"\nWrote {output}, with suggestion 1 applied")


def _hero_called(typed: str, heroes: list[Spawn]) -> int:
    wanted = typed.strip().casefold()
    named = [hero for hero in heroes if hero.name.casefold() == wanted]
    found = named or [h for h in heroes if wanted in (h.entry.id, h.entry.name.casefold())]
    if len(found) == 1:
        return found[0].id
    choices = ", ".join(f"{hero.name} the {hero.entry.name}" for hero in found or heroes)
    problem = "more than one" if found else "no"
    raise Refusal(f"the party has {problem} hero called “{typed[:40]}”. Name one of: {choices}.")


def _as_json(advice: Advice, aim: Aim, heroes: list[Spawn]) -> dict[str, object]:
    def figures(tally: Tally) -> dict[str, object]:
        shares = tally.spotlight(hero.id for hero in heroes)
        return {
            "runs": tally.runs,
            "danger": tally.danger.value,
            "difficulty": difficulty(tally.danger.value),
            "minutes": tally.minutes(aim.pace)._asdict(),
            "heroes": [{"name": hero.name, "spotlight": shares[hero.id]} for hero in heroes],
        }

    assert advice.now
    return {
        **figures(advice.now),
        "danger_interval": advice.now.danger.interval,
        "remark": advice.remark,
        "suggestions": [
            {
                "edits": [edit.words for edit in each.edits],
                **figures(each.after),
                "danger_interval": each.interval,
                "reaches_aim": each.reaches,
            }
            for each in advice.suggestions
        ],
    }


def _in_words(advice: Advice, aim: Aim, heroes: list[Spawn]) -> Iterator[str]:
    def figures(tally: Tally, interval: tuple[float, float]) -> str:
        shares = tally.spotlight(hero.id for hero in heroes)
        return (
            f"{difficulty(tally.danger.value)}, danger {percent(tally.danger)} "
            f"({interval[0]:.0%} to {interval[1]:.0%}), "
            f"about {tally.minutes(aim.pace).typical:,} minutes"
        ) + "".join(f", {h.name} does {shares[h.id]:.0%}" for h in heroes if h.id == aim.hero)

    assert advice.now
    yield f"Now: {figures(advice.now, advice.now.danger.interval)}."
    if advice.remark:
        yield advice.remark
    for number, each in enumerate(advice.suggestions, 1):
        promise = figures(each.after, each.interval)
        yield f"\nSuggestion {number}: {promise}, by {each.after.runs:,} fresh runs."
        yield from (f"  {edit.words}" for edit in each.edits)
