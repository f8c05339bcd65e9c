"""The party on the march, and on its last round of the rooms."""

from designer.engine.core.choices import Choice, Decision, Option
from designer.engine.tactics.plans import last_look
from designer.model.goals import Goal
from designer.model.things import Room
from designer.rulesets import ruleset
from tests.engine.scenes import do, edited, sketch, start

FLINCH, DUCK = Choice("flinch"), Choice("duck")


class Dodge(Decision):
    def prompt(self):
        return ()

    def options(self):
        yield from (Option(choice, choice.verb) for choice in (FLINCH, DUCK))

    def advice(self):
        return DUCK


def test_everybody_holds_a_square_while_a_follower_is_asked_about_a_trap(monkeypatch):
    def spring(_, table, trap, hero):
        yield Dodge(table, hero)

    monkeypatch.setattr(type(ruleset("dungeoneer").obstacles), "spring", spring)
    game = start("party: Fighter, Priest, Wizard\n@.....^.......")
    table, asked = game.table, set()
    for _ in range(12):
        onward = [o.choice for o in game.decision.options() if o.target == "square"]
        game.choose(max(onward))
        while isinstance(game.decision, Dodge):
            asked.add(game.decision.figure.id)
            assert {hero.tile for hero in table.heroes} <= table.occupant.keys()
            do(game, "duck")
        if len(asked) > 1:
            break
    assert len(asked) > 1


def test_a_room_that_has_been_searched_is_not_rummaged_too():
    plain = sketch("party: Fighter\n@..\n...")
    room = Room(id=plain.next_id, at=(1, 1), number=1)
    dungeon = edited(plain, remove=plain.levels[0].all(Room), put=[room])
    table = start(dungeon.but(goals=[Goal(kind="clear")])).table
    assert [choice.verb for _, choice in last_look(table)] == ["rummage"]
    table.known.visited = dict.fromkeys(table.known.visited, 1)
    assert [choice for _, choice in last_look(table)] == [None]
