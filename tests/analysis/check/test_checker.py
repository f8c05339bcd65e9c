import json

import pytest

from designer.analysis.check.checker import check
from designer.analysis.simulate.trial import Trial
from designer.cli import main
from designer.formats import open_dungeon, save_dungeon
from designer.model.dungeon import Dungeon
from designer.model.goals import Goal
from designer.model.party import Member, Party
from designer.model.recipe import Recipe
from designer.model.terrain import Terrain
from designer.model.text_edits import plays_alike
from designer.model.things import Chest, Door, Monster, Treasure
from designer.rulesets import GAMES
from tests.engine.mazes import SAMPLES, maze
from tests.engine.scenes import altered, edited, sketch

VAULT = "z = Zombie\n..###...\n@..{}...z\n.$###..$"


def found(scene, party="Fighter", *house_rules):
    dungeon = sketch(scene) if isinstance(scene, str) else scene
    heroes = tuple(party.split(",")) if isinstance(party, str) else party
    findings = check(Trial(dungeon, heroes, house_rules=house_rules))
    return [(finding.kind, finding.severity) for finding in findings]


def said(dungeon, party):
    return " ".join(finding.message for finding in check(Trial(dungeon, (party,))))


def test_a_sound_dungeon_has_no_findings():
    assert found(VAULT.format("+")) == []


@pytest.mark.parametrize("dungeon", [Dungeon(), "...\n..."])
def test_no_entrance(dungeon):
    assert found(dungeon) == [("no-entrance", "error")]


def test_a_room_that_is_cut_off_spoils_the_goal_but_bare_floor_does_not():
    assert found(VAULT.format("#")) == [("unreachable", "error")]
    assert found("@.#.\n..##") == [("unreachable", "warning")]


def test_a_room_that_is_cut_off_is_only_a_warning_if_the_goal_is_elsewhere():
    dungeon = sketch(VAULT.format("#"))
    near, far = (chest.id for _, chest in dungeon.all(Chest))
    assert found(dungeon.but(goals=[Goal(kind="fetch", target=near)])) == [
        ("unreachable", "warning")
    ]
    assert "which is the goal" in said(dungeon.but(goals=[Goal(kind="fetch", target=far)]), "Elf")


def test_stairs_need_another_end():
    assert found("@.>\n...") == [("unlinked-stairs", "error")]
    assert found("@.>\n...\nlevel: Below\n..<\n...") == []


def test_a_door_to_nowhere_and_a_figure_in_the_rock():
    dungeon = edited(sketch(VAULT.format("+")), put=[Door(id=90, at=(0, 0), side="north")])
    assert found(dungeon) == [("door-to-nowhere", "warning")]
    dungeon = edited(sketch(VAULT.format("+")), terrain={(7, 1): Terrain.CHASM})
    assert found(dungeon) == [("misplaced-figure", "error")]


def test_a_figure_too_big_for_its_door():
    den = "O = Ogre\n..##...\n@..+.OO\n..##.OO"
    assert found(den) == [("confined-figure", "warning")]
    assert found(den, "Fighter", "big-monsters-squeeze") == []
    assert found("O = Ogre\n@..OO\n...OO") == []


def test_a_lock_depends_on_the_party():
    assert found(VAULT.format("*"), "Wizard,Priest") == [("unopenable", "error")]
    assert found(VAULT.format("*"), "Wizard,Thief") == found(VAULT.format("*"), "Fighter") == []
    chest = altered(sketch(VAULT.format("+")), Chest, locked=True)
    assert found(chest, "Fighter") == [("unopenable", "warning")]


def test_a_key_opens_a_lock_unless_it_is_behind_it():
    locked = altered(sketch(VAULT.format("*")), Door, key="Iron")
    near, far = (altered(locked, Chest, n, treasure=Treasure(keys=("iron",))) for n in (0, 1))
    assert found(near, "Wizard") == []
    assert (found(far, "Wizard"), found(far, "Thief")) == (
        [("unopenable", "error")],
        [("useless-key", "warning")],
    )
    assert "behind its own lock" in said(far, "Wizard")
    assert "nowhere in the dungeon" in said(locked, "Wizard")


def test_a_secret_needs_a_finder_and_is_an_error_only_before_the_goal():
    dungeon = sketch(VAULT.format("?"))
    assert (found(dungeon), found(dungeon, "Elf")) == ([("unfindable", "warning")], [])
    goal = Goal(kind="slay", target=next(dungeon.all(Monster))[1].id)
    assert found(dungeon.but(goals=[goal])) == [("unfindable", "error")]


def test_a_dragon_needs_a_magic_weapon_or_a_spell_to_hand():
    lair = sketch("D = Dragon\n@$..DDD\n....DDD")
    assert found(lair, "Fighter,Dwarf") == [("unbeatable", "error")]
    assert found(lair, "Fighter,Wizard") == []
    assert found(altered(lair, Chest, treasure=Treasure(items=("weapon-crystal",)))) == []
    armed = Party(members=(Member(name="Ada", entry="fighter", items=("weapon-crystal",)),))
    assert found(lair, armed) == []
    hoarding = altered(lair, Monster, treasure=Treasure(items=("weapon-crystal",)))
    assert found(hoarding) == [("unbeatable", "error")]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_no_sample_has_an_error(sample):
    assert [f.message for f in check(Trial(open_dungeon(sample))) if f.severity == "error"] == []


@pytest.mark.parametrize("rules", GAMES)
def test_every_finding_on_a_random_map_is_on_it(rules):
    findings = [f for seed in range(8) for f in check(Trial(maze(seed, rules, lively=True)))]
    assert findings and all(f.level in (1, 2) and -6 <= f.x <= 7 for f in findings)


def test_the_command_fails_for_an_error_until_it_is_dismissed(tmp_path, capsys):
    dungeon, file = sketch(VAULT.format("#")), tmp_path / "vault.dungeon"
    save_dungeon(dungeon, file)
    assert main(["check", str(file), "--json"]) == 1
    (finding,) = json.loads(capsys.readouterr().out)["findings"]
    assert {"kind", "severity", "level", "x", "y", "message"} <= finding.keys()
    assert (finding["level"], finding["x"] > 3) == (1, True)
    save_dungeon(dungeon.but(dismissed=[f.key for f in check(Trial(dungeon))]), file)
    assert main(["check", str(file)]) == 0
    assert main(["check", str(file), "--party", "Wizzard"]) == 2


@pytest.mark.parametrize("door", "*?")
def test_a_door_is_reported_on_the_square_where_it_was_typed(door):
    (finding,) = check(Trial(sketch(VAULT.format(door)), ("Wizard",)))
    assert (finding.x, finding.y) == (3, 1)


def test_a_figure_with_an_unknown_part_is_reported_and_saved_whole(tmp_path):
    plain, odd = sketch(VAULT.format("+")), Recipe(head="goblin", hat="fez")
    save_dungeon(altered(plain, Monster, figure=odd), tmp_path / "odd.dungeon")
    dungeon = open_dungeon(tmp_path / "odd.dungeon")
    assert [monster.figure for _, monster in dungeon.all(Monster)] == [odd]
    assert found(dungeon) == [("unknown-part", "warning")]
    assert "there is no hat called “fez”" in said(dungeon, "Fighter")
    assert plays_alike(plain, altered(plain, Monster, figure=odd))
