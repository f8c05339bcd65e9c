"""No ruling makes treasure vanish."""

from dataclasses import replace

import pytest

from designer.engine import rulings
from designer.engine.board.grid import tile_at
from designer.engine.core.choices import Choice
from designer.engine.delve import Delve
from designer.engine.record import Record
from designer.engine.result import result_of
from designer.formats.native.saved_game import open_game, save_game
from designer.model.goals import Goal
from designer.model.party import Member, Party
from designer.model.things import Monster, Treasure
from designer.rulesets import rulebook, ruleset
from tests.engine.scenes import altered, log, sketch, start, who

ITEMS = {
    "dungeoneer": "potion-of-healing",
    "fudge": "dagger",
    "quantum": "healing-potion",
    "d8": "lucky-draught",
    "kazuhiko": "talisman",
}
WITH_PARTIES = [game for game in ITEMS if game != "kazuhiko"]
OPEN_HALL, SHUT_AWAY = (
    "@......g\n........",
    "@...+..g\n....#...",
)


def guarded(rules, rows=OPEN_HALL):
    """A monster has a key, 37 gold and an item, and the goal is to fetch them."""
    kind = rulebook(rules).library.get("monster", "")
    dungeon = sketch(f"rules: {rules}\ng = {kind.name}\n{rows}")
    purse = Treasure(gold=37, items=(ITEMS[rules],), keys=("brass",))
    ((_, guard),) = dungeon.all(Monster)
    dungeon = altered(dungeon, Monster, treasure=purse, name="Warder")
    return dungeon.but(goals=[Goal(kind="fetch", target=guard.id)]), guard.id


def make_ruling(game, choice):
    while not game.decision.between_actions:
        game.step()
    game.choose(choice)


def remove(game, figure_id):
    make_ruling(game, rulings.remove(figure_id))


def pick_up(game, figure_id):
    while game.table.in_fight:
        game.step()
    game.choose(Choice("loot", figure_id))


def brought_home(table):
    return sorted(item for member in homecoming(table).party.members for item in member.items)


def homecoming(table):
    return table.delve.rules.book.inn(table.delve.catalogue).homecoming(result_of(table))


def pair(rules, role="hero", entry="thief"):
    giver = Member(name="Bo", role=role, entry=entry, items=(ITEMS[rules],))
    members = (Member(name="Al", role="hero", entry="fighter"), giver)
    return start(f"rules: {rules}\n@....\n.....", party=Party(rules=rules, members=members))


@pytest.mark.parametrize("rows", [OPEN_HALL, SHUT_AWAY], ids=["in sight", "not yet met"])
@pytest.mark.parametrize("rules", ITEMS)
def test_a_removed_monster_leaves_its_key_gold_and_quest_item(rules, rows):
    dungeon, guard = guarded(rules, rows)
    game = start(dungeon)
    remove(game, guard)
    assert game.table.known.loot[guard].items == (ITEMS[rules],)
    outcome = game.finish()
    assert (outcome.ending, outcome.gold, outcome.slain) == ("victory", 37, 0)
    assert game.table.keys == ["brass"]


@pytest.mark.parametrize("rules", ITEMS)
def test_what_it_left_is_still_there_in_a_resumed_game(rules, tmp_path):
    dungeon, guard = guarded(rules, SHUT_AWAY)
    record = Record(Delve(ruleset(rules), dungeon), 1)
    while not record.game.decision.between_actions:
        record.step()
    record.choose(rulings.remove(guard))
    save_game(record, tmp_path / "a.delve")
    assert open_game(tmp_path / "a.delve")[0].game.finish().gold == 37


@pytest.mark.parametrize(
    ("rules", "role", "entry"),
    [*((rules, "hero", "thief") for rules in WITH_PARTIES), ("dungeoneer", "henchman", "porter")],
)
def test_a_removed_friend_leaves_what_they_carried(rules, role, entry):
    game = pair(rules, role, entry)
    bo = who(game, "Bo")
    remove(game, bo.id)
    assert ITEMS[rules] in game.table.known.loot[bo.id].items
    before = brought_home(game.table)
    pick_up(game, bo.id)
    assert "Al loots Bo" in log(game)
    assert brought_home(game.table) == before


@pytest.mark.parametrize("rules", WITH_PARTIES)
def test_a_removed_hero_goes_home_alive_with_whatever_nobody_took(rules):
    game = pair(rules)
    remove(game, who(game, "Bo").id)
    home = homecoming(game.table)
    bo = home.party.members[1]
    assert not bo.dead and ITEMS[rules] in bo.items
    assert "Bo left the delve early." in home.news


def test_an_added_hero_hands_over_what_they_found_and_not_their_kit():
    game = pair("quantum")
    game.choose(rulings.add_hero("priest", tile_at(0, (4, 0))))
    before = sum(len(member.items) for member in homecoming(game.table).party.members)
    who(game, "Priest").items.append("warhammer")
    items = [item for member in homecoming(game.table).party.members for item in member.items]
    assert len(items) == before + 1 and "warhammer" in items


@pytest.mark.parametrize("rules", ["dungeoneer", "fudge", "quantum", "kazuhiko"])
def test_reviving_a_looted_monster_neither_doubles_its_gold_nor_loses_what_was_left(rules):
    dungeon, guard = guarded(rules, SHUT_AWAY)
    game = start(dungeon)
    table = game.table
    make_ruling(game, rulings.set_health(guard, 0))
    while guard not in table.looted:
        game.step()
    left = replace(table.spawn(guard).loot, gold=5, keys=(), picked_over=True, is_body=True)
    table.known.loot[guard] = left
    make_ruling(game, rulings.set_health(guard, 1))
    remove(game, guard)
    assert table.known.loot[guard] == left
