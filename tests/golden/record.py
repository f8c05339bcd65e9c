"""Hashes of all that a user can see of many games, to prove that a refactoring changes nothing.

python -m tests.golden.record write FOLDER [PART ...]
python -m tests.golden.record check FOLDER [PART ...] [--every N]

A part is a game's id, or `outputs`. `check` shows the first line that differs in each failing case.
"""

import argparse
import contextlib
import gzip
import io
import json
import os
import sys
import tempfile
from difflib import unified_diff
from functools import partial
from hashlib import sha256
from itertools import islice
from pathlib import Path
from random import Random

import pypdfium2

from designer.cli import main as command
from designer.engine import overrules
from designer.engine.core.choices import Choice
from designer.engine.core.log import Began
from designer.engine.delve import TEMPERS, Delve
from designer.engine.game import Game
from designer.engine.lines import transcript
from designer.engine.record import Record
from designer.engine.result import result_of
from designer.engine.saved_state import restore, snapshot
from designer.engine.witness import witnessed_line
from designer.formats import open_dungeon
from designer.formats.native.saved_game import ENVELOPE, open_game
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.things import Room
from designer.printing import PARTS
from designer.rulebook.dice import Dice
from designer.rulebook.inn import party_of
from designer.rulesets import GAMES, catalogue, rulebook, ruleset
from tests.engine.mazes import SAMPLES, maze, meddling

MAZES = 440
SAVES = sorted((Path(__file__).parents[1] / "promises/format1").glob("*.delve"))


def spans(words):
    """Neighbouring plain spans are one."""
    return "".join(s.text if s[1:] == (None, False, 0) else f"<{tuple(s)}>" for s in words)


def dice(roll):
    if not hasattr(roll, "faces"):
        return roll
    return str(roll), roll.total, roll.side, roll.faces


def worded(line):
    if line is None:
        return None
    rolls = dice(line.roll), dice(line.against)
    marks = line.tone, line.failed, line.private, line.room
    return spans(line.words), *rolls, line.verdict, line.note, *marks


def log_from(table, start, party=True):
    for index, event in enumerate(table.log[start:], start):
        if isinstance(event, Began):
            yield "began", event.heading(table)
        elif line := event.line(table):
            seen = worded(witnessed_line(table, index)) if party else None
            yield "line", worded(line), "same" if seen == worded(line) else seen


def streams(table):
    return [
        (each.blocks, len(each.pool))
        for each in (table.dice, table.hidden_dice, table.tactics_dice)
    ]


def offered(decision, random):
    options = list(decision.options())
    rows = [(tuple(o.choice), o.label, o.target, o.tiles, o.odds) for o in options]
    named = [row for row in rows if row[2] != "square"]
    yield "prompt", decision.figure.id, spans(decision.prompt()), decision.between_actions
    yield "advice", tuple(decision.advice())
    yield "squares", sha256(repr([r for r in rows if r[2] == "square"]).encode()).hexdigest()[:8]
    yield from (("option", row) for row in sorted(named, key=lambda row: row[0][0]))
    yield "order on a tile", [row[0] for row in sorted(named, key=lambda row: row[3])]
    table = decision.table
    tile = decision.figure.tile + random.randint(-3, 3)
    yield "pointing", decision.pointing_at(tile)
    verbs = sorted({option.choice.verb for option in options})
    some = random.choice(sorted(options, key=lambda option: option.choice)).choice
    targets = [0, tile, *table.figures, *table.board.doors]
    for wrong in (
        some,
        some._replace(amount=some.amount + 1),
        Choice(random.choice([*verbs, "attack", "move", "shoot"]), random.choice(targets)),
    ):
        allowed = bool(decision.allows(wrong))
        answer = list(decision.path(wrong)) if allowed else decision.why_not(wrong)
        yield "try", tuple(wrong), answer


def cards(table):
    for figure in table.figures.values():
        card = table.delve.rules.card(table, figure)
        health = table.delve.rules.health(table, figure)
        yield "card", figure.id, figure.tiles, figure.side, health, repr(card)


def play(record, random, whim, meddle=0.0, most=220):
    """By hand, with some choices at random, and then by the tactics."""
    shown = 0
    while (decision := record.game.decision) and len(record.choices) < most:
        yield from offered(decision, random)
        if random.random() < meddle:
            choice = meddling(record.game, random)
        elif random.random() < whim:
            choices = sorted({(o.choice, o.target) for o in decision.options()})
            by_verb = {}
            for each, _ in choices:
                by_verb.setdefault(each.verb, []).append(each)
            if len(by_verb) > 1 and random.random() < 0.9:
                by_verb = {v: c for v, c in by_verb.items() if v not in ("leave", "retreat")}
            choice = random.choice(random.choice(list(by_verb.values()) or [[decision.advice()]]))
        else:
            choice = decision.advice()
        yield "choose", tuple(choice)
        try:
            record.choose(choice)
        except Refusal as refusal:
            yield "refused", str(refusal)
        while wanted := record.wanted:
            yield "die", wanted.who, wanted.why, wanted.figure
            record.give(random.choice([None, 1, 2]))
        table = record.game.table
        yield from log_from(table, shown)
        shown = len(table.log)
        yield "dice", streams(table)
        if len(record.choices) % 4 == 0:
            yield from cards(table)
        if len(record.choices) == 25 and record.game.decision:
            yield from saved(record)
    if record.game.decision:
        record.choose(overrules.real_dice(False))
        while record.game.decision:
            record.step()
    yield from ending(record.game)


def saved(record):
    table, since = record.last_round()
    data = json.loads(json.dumps(snapshot(table)))
    again = Game(restore(record.delve, data))
    for choice in since:
        again.choose(choice)
    yield "resumed", streams(again.table), transcript(again.table) == transcript(record.game.table)
    yield "snapshot", sha256(json.dumps(comparable(data), sort_keys=True).encode()).hexdigest()[:8]


def comparable(data):
    """Without the log, and wherever the queue of traps is kept."""
    sprung = data["facts"].pop("sprung", []) + data["state"].pop("sprung", [])
    return {**data, "log": None, "witnessed": None, "sprung": sprung}


def ending(game):
    table = game.table
    yield from (("told", line) for line in transcript(table).split("\n"))
    yield "outcome", repr(game.outcome), streams(table)
    yield from cards(table)
    home = come_home(table)
    yield "home", home.party.model_dump_json(), home.news


def come_home(table):
    delve = table.delve
    inn = rulebook(delve.dungeon.rules).inn(delve.catalogue, delve.house_rules)
    return inn.homecoming(result_of(table))


def laden(rules, random, dungeon):
    """A party that has been shopping, and has found things."""
    game, book = catalogue(dungeon), rulebook(rules)
    kinds = [entry.id for entry in game.library.of("hero")]
    kinds = random.choices(kinds, k=random.randint(1, book.party_sizes[-1]))
    if random.random() < 0.35:
        return kinds
    inn, rolls = book.inn(game, free=True), Dice(str(random.random()))
    party = party_of(game, kinds)
    for _ in range(random.randint(0, 14)):
        index = random.randrange(len(kinds))
        counters = [c for c in inn.counters(party, index) if c.offers]
        if counters and not (offer := random.choice(random.choice(counters).offers)).why_not:
            party = offer.take(rolls)
    if (hirelings := game.library.of("henchman")) and random.random() < 0.4:
        party = inn.joined(party, random.choice(hirelings), rolls)
    items = [entry.id for entry in game.library.of("item")]
    members = [
        m.but(items=(*m.items, *random.choices(items, k=random.randint(0, 3) * bool(items))))
        for m in party.members
    ]
    return party.but(members=members)


def maze_game(rules, seed):
    random, dungeon = Random(seed), maze(seed, rules, seed % 2)
    switches = [n for n in rulebook(rules).house_rules if seed % 4 > 1 and random.random() < 0.4]
    party = laden(rules, random, dungeon)
    delve = Delve(ruleset(rules), dungeon, party, TEMPERS[seed % 3], switches)
    if seed % 5 == 0:
        game = Game.start(delve, seed)
        game.finish()
        yield from log_from(game.table, 0, party=False)
        yield from ending(game)
        return
    record = Record(delve, seed)
    if seed % 17 == 1:
        record.choose(overrules.real_dice(True))
    most = 30 if seed % 17 == 1 else 90
    yield from play(record, random, (seed % 5 - 1) * 0.15, 0.06 * (seed % 7 < 2), most)


def sample_game(path, temper, seed):
    dungeon = open_dungeon(path)
    delve = Delve(ruleset(dungeon.rules), dungeon, tactics=temper)
    yield from play(Record(delve, seed), Random(seed), 0.1 * seed, most=250)
    for _, room in dungeon.all(Room):
        game = Game.start(Delve(ruleset(dungeon.rules), dungeon, (), temper, room=room.id), seed)
        game.finish()
        yield from ending(game)


def saved_game(path):
    record, remark = open_game(path)
    yield "remark", remark, record.whole, len(record.choices)
    yield from log_from(record.game.table, 0)
    yield from play(record, Random(1), 0)
    game = Game(restore(record.delve, ENVELOPE.read(path)["snapshot"]))
    game.finish()
    yield from ending(game)


def inn_offers(rules, seed):
    game, random = catalogue(Dungeon(rules=rules)), Random(seed)
    inn, rolls = rulebook(rules).inn(game, free=seed % 2), Dice(str(seed))
    party = party_of(game, rulebook(rules).usual_party).but(purse=300)
    for _ in range(12):
        index = random.randrange(len(party.members))
        counters = inn.counters(party, index) + inn.recruits(party) * (len(party.members) < 6)
        yield "faults", inn.faults(party, index), inn.party_faults(party)
        for counter in counters:
            yield "counter", counter.title, counter.note
            yield from ((o.name, o.about, o.price, o.why_not, o.held) for o in counter.offers)
        if offers := [o for c in counters for o in c.offers if not o.why_not]:
            party = (offer := random.choice(offers)).take(rolls)
            yield party.model_dump_json(), offer.news and offer.news(party)


def output(*words):
    said = io.StringIO()
    with contextlib.redirect_stdout(said):
        yield "status", command(list(map(str, words)))
    yield from said.getvalue().split("\n")


def printed(path):
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "out.pdf")
        list(output("print", path, "-o", out, "--paper", "a4", "--yes", "--parts", ",".join(PARTS)))
        with contextlib.closing(pypdfium2.PdfDocument(out)) as document:
            for page in document:
                yield from page.get_textpage().get_text_range().splitlines()


def cases(part):
    """Each by its name."""
    if part == "outputs":
        for path in SAMPLES:
            dice_and_jobs = "--seed", 1, "--jobs", 1
            runs = "simulate", path, "--json", "--runs", 6, *dice_and_jobs
            yield f"simulate-{path.stem}", partial(output, *runs)
            for name in ("info", "check"):
                yield f"{name}-{path.stem}", partial(output, name, path, "--json")
            yield f"print-{path.stem}", partial(printed, path)
        return
    yield from ((f"maze-{seed}", partial(maze_game, part, seed)) for seed in range(MAZES))
    for path in (path for path in SAMPLES if open_dungeon(path).rules == part):
        for seed, temper in enumerate(TEMPERS):
            yield f"{path.stem}-{temper}", partial(sample_game, path, temper, seed)
    yield from ((p.name, partial(saved_game, p)) for p in SAVES if part in p.name)
    yield from ((f"inn-{seed}", partial(inn_offers, part, seed)) for seed in range(8))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("write", "check"))
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", default=[*GAMES, "outputs"])
    parser.add_argument("--every", type=int, default=1, help="only each Nth random map")
    asked, failures = parser.parse_args(), 0
    os.environ["OVERFIEND_HOME"] = tempfile.mkdtemp()
    for part in asked.parts:
        whole, count, wrong = sha256(), 0, 0
        for number, (name, case) in enumerate(cases(part)):
            if name.startswith("maze") and number % asked.every:
                continue
            file = asked.folder / part / f"{name}.gz"
            text = "\n".join(map(str, case()))
            whole.update(text.encode())
            count += 1
            if asked.what == "write":
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(gzip.compress(text.encode(), 1))
            elif text != (old := gzip.decompress(file.read_bytes()).decode()):
                wrong += 1
                if wrong <= 3:
                    print(part, name, "differs:", *first_difference(old, text), sep="\n  ")
        print(f"{part}: {count} cases, {wrong} differ, {whole.hexdigest()[:16]}", flush=True)
        failures += wrong
    return bool(failures)


def first_difference(old, new):
    old, new = old.split("\n"), new.split("\n")
    at = next((n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), len(new))
    around = slice(max(at - 3, 0), at + 3)
    return [line[:400] for line in islice(unified_diff(old[around], new[around]), 3, 13)]


if __name__ == "__main__":
    sys.exit(main())
