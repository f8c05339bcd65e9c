"""The goals, the handouts and the ending, as Play mode shows them."""

import pytest

from designer.model.handouts import Handout
from designer.model.things import Chest, Treasure
from tests.engine.rules.test_goals import abbey, quest
from tests.engine.scenes import edited


def test_goals_are_briefed_ticked_off_and_end_in_their_texts(player):
    player.lay(quest("dungeoneer"))
    assert "• Optional: Fetch the moon." in player.view.briefing.goal.text()
    player.begin(quest("dungeoneer"))
    assert [state for _, state in player.view.goals.lines] == ["open"] * 3
    player.menu("To the end")
    player.wait()
    assert [state for _, state in player.view.goals.lines] == ["met", "met", "missed"]
    story = player.view.notice.story
    assert story.isVisible() and story.accessibleDescription() == "Bells ring. The abbot beams."


@pytest.mark.parametrize("audience", ["Overfiend", "Players"])
def test_handouts_are_held_up_when_found_can_be_read_again_and_rewind(player, audience):
    handouts = [
        Handout(id=80 + n, title=title) for n, title in enumerate(("One", "Two", "Unfound"))
    ]
    chest = Chest(id=95, at=(1, 2), treasure=Treasure(gold=0, items=(), handouts=(80, 81)))
    player.begin(edited(abbey("dungeoneer"), put=[chest]).but(handouts=handouts))
    player.press(audience)
    viewer, button = player.view.handouts, player.view.goals.handouts
    assert not (viewer.isVisible() or button.isVisible())
    player.click(1, 2)
    player.wait()
    assert viewer.isVisible() and viewer.paper.accessibleName() == "One"
    for _ in range(2):
        player.press("Later handout")
    assert viewer.paper.accessibleName() == "Two"
    player.press("Put it away")
    assert not viewer.isVisible()
    player.press("Handouts")
    assert viewer.isVisible()
    player.menu("Rewind")
    assert not (viewer.isVisible() or button.isVisible())
