"""Try an installed Overfiend at the whole job, from an empty folder. Standard library only.

python packaging/smoke.py wheel      build the sdist, build a wheel from it, install that, try it
python packaging/smoke.py git        pip install git+file://… of the last commit, and try it
python packaging/smoke.py bundle     build the bundle, unpack its archive, and try it
python packaging/smoke.py PROGRAM    try any `overfiend` program

With an X display and xdotool the window is tried too: put `xvfb-run -a` in front for that.
"""

import json
import re
import sys
import tempfile
import time
from pathlib import Path

from environment import say
from installs import INSTALLS
from smoke_desktop import try_desktop, try_window
from smoke_user import Failure, User, expect

GAMES = {"dungeoneer", "fudge", "quantum", "d8", "kazuhiko"}
PARTS = "map,key,roster,players-map,battle-map,room-tiles,miniatures,cards,heroes,rules,one-page"
EXPORTS = {
    ".png": b"\x89PNG",
    ".svg": b"<svg",
    ".dd2vtt": b'"line_of_sight"',
    ".csv": b"Goblin",
    ".dungeon": b'"overfiend": "dungeon"',
}


def try_samples(user: User) -> None:
    """Every sample opens and is sound, and one of each game is played and printed."""
    expect(user.run("--version").startswith("Overfiend "), "--version names the app")
    by_game = {json.loads(user.run("info", s, "--json"))["rules"]: s for s in user.samples[::-1]}
    expect(set(by_game) == GAMES, f"there is a sample for each game, and not only {set(by_game)}")
    for game, sample in by_game.items():
        user.run("check", sample)
        expect("Outcome: " in user.run("play", sample, "--seed", "1"), f"{game} plays to the end")
        user.run("print", sample, "-o", f"{game}.pdf", "--parts", "key,roster,heroes,rules")


def try_simulating(user: User) -> None:
    words = ("simulate", user.samples[0], "--runs", "24", "--seed", "1", "--json", "--jobs")
    alone, shared = (json.loads(user.run(*words, jobs)) for jobs in "12")
    expect(sum(shared["outcomes"].values()) == 24, "every run is counted")
    expect(alone == shared, "two workers agree with one")


def try_printing(user: User) -> None:
    user.run("print", user.samples[0], "-o", "all.pdf", "--parts", PARTS)
    pdf = user.read("all.pdf")
    for face in ("Regular", "Semibold", "It"):
        expect(f"+SourceSerifPro-{face}".encode() in pdf, f"the PDF embeds the {face} face")
    user.write("scripts.txt", "title: מערה ถ้ำมังกร\n@...\n....\n")
    user.run("print", "scripts.txt", "-o", "scripts.pdf")
    expect(user.read("scripts.pdf").startswith(b"%PDF"), "Hebrew and Thai can be laid out")


def try_exporting(user: User) -> None:
    for suffix, mark in EXPORTS.items():
        user.run("export", user.samples[0], "-o", f"map{suffix}")
        expect(mark in user.read(f"map{suffix}"), f"map{suffix} holds {mark!r}")
    for name in ("map.dd2vtt", "map.png"):
        user.run("info", name)


def try_making(user: User) -> None:
    user.run("generate", "-o", "new.dungeon", "--rooms", "4", "--seed", "1")
    user.write("cave.txt", "@..#....\n...+....\n...#....\n")
    user.run("stock", "cave.txt", "-o", "cave.dungeon", "--seed", "1")
    for name in ("new.dungeon", "cave.dungeon"):
        expect(json.loads(user.run("info", name, "--json"))["monsters"], f"{name} has monsters")


def try_tables(user: User) -> None:
    user.write("beasts.csv", "Name,Move,Attack,Defence,Toughness\nMoth,1,1,1,2\n")
    found = json.loads(user.run("monsters", "beasts.csv", "--rules", "dungeoneer", "--json"))
    expect([monster["name"] for monster in found["monsters"]] == ["Moth"], "the table is read")
    user.write_workbook("beasts.xlsx", user.read("beasts.csv").decode())
    again = json.loads(user.run("monsters", "beasts.xlsx", "--rules", "dungeoneer", "--json"))
    expect(again == found, "the workbook is read")
    table = "Name,Move,Attack,Defence,Toughness\nПещерный тролль,1,1,1,2\nЛетучая мышь,1,1,1,2\n"
    (user.folder / "old.csv").write_bytes(table.encode("cp1251"))
    old = json.loads(user.run("monsters", "old.csv", "--rules", "dungeoneer", "--json"))
    expect(old["monsters"][0]["name"] == "Пещерный тролль", "a Windows code page is recognised")


def try_bad_input(user: User) -> None:
    user.run("info", "gone.dungeon", status=2)


def try_manual(user: User) -> None:
    docs = user.data / "docs"
    linked = {
        page.parent / name
        for page in docs.rglob("*.md")
        for name in re.findall(r"\]\(([\w/.-]+\.(?:md|png|json))[#)]", page.read_text("utf-8"))
    }
    expect(any(file.suffix == ".png" for file in linked), "the manual shows pictures")
    absent = sorted(str(file) for file in linked if not file.is_file())
    expect(not absent, f"the manual has all that it links to, and does not lack {absent}")
    expect(not any(user.data.rglob("*.py")), "the data has no scripts among it")


STEPS = (
    *(try_samples, try_simulating, try_printing, try_exporting, try_making, try_tables),
    *(try_bad_input, try_manual, try_desktop, try_window),
)


def main(words: list[str]) -> int:
    if len(words) != 1 or not (words[0] in INSTALLS or Path(words[0]).is_file()):
        say(__doc__)
        return 2
    scratch = Path(tempfile.mkdtemp(prefix="overfiend smoke é "))
    program = INSTALLS[words[0]](scratch) if words[0] in INSTALLS else Path(words[0]).resolve()
    user, failed = User(program, scratch), False
    for step in STEPS:
        began = time.monotonic()
        try:
            result = step(user) or "passed"
        except Failure as failure:
            result, failed = f"FAILED: {failure}", True
        say(f"{step.__name__:16}{time.monotonic() - began:5.0f} s  {result}")
    say(f"The program is {program}, and what it made is in {user.folder}")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
