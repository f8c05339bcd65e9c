"""Placing characters, and their fields."""

import pytest

from designer.drawing.legend import legend
from designer.editing.quests.characters import READY_CHARACTERS
from designer.engine.rules.characters.standing import standing
from designer.model.dungeon import Dungeon
from designer.model.events import Event
from designer.model.things import Monster
from designer.rulesets import GAMES
from tests.engine.scenes import sketch, start


@pytest.mark.parametrize("rules", GAMES)
def test_every_ready_made_character_works_as_placed(user, rules):
    user.desk.commit("Draw", lambda _: sketch(f"rules: {rules}\n@.............\n.............."))
    for nth, ready in enumerate(READY_CHARACTERS):
        user.place("Character", ready.name, (user.desk.dungeon.entrance.at[0] + 2 + 2 * nth, 1))
    dungeon = Dungeon.model_validate(dict(user.desk.dungeon))
    ids = {user.desk.catalogue.name(figure): figure.id for _, figure in dungeon.all(Monster)}
    game = start(dungeon)
    game.table.gold = 30
    assert game.finish().ending == "victory"
    assert game.table.story.happened == {event.id for _, event in dungeon.all(Event)}
    assert len(game.table.story.happened) == 2
    assert standing(game.table, ids["Prisoner"]) == "out"
    assert standing(game.table, ids["Tollkeeper"]) == "peace"


def test_a_character_and_its_offer_are_one_step_of_undo(user):
    user.draw_room((2, 2), (9, 7))
    user.place("Character", "Merchant", (4, 4))
    assert user.only(Event).subject == user.only(Monster).id
    user.keys("Ctrl+Z")
    assert not (user.level.count(Event) or user.level.count(Monster))


def test_a_monster_is_given_words_and_a_square_token_by_its_attitude(user):
    user.draw_room((2, 2), (9, 7))
    user.place("Monster", "Goblin", (4, 4))
    user.press("Talk")
    assert "want" not in user.design.inspector.form.rows
    assert not user.desk.look.token(user.only(Monster)).is_square
    user.choose("attitude", "Captive")
    user.enter("want", "a bun")
    user.choose("morale", "Runs away")
    goblin = user.only(Monster)
    assert (goblin.attitude, goblin.want, goblin.morale) == ("captive", "a bun", "flees")
    assert user.desk.look.token(goblin).is_square
    assert {"Goblin (at peace)", "Captive"} <= legend(user.level, user.desk.look).keys()
