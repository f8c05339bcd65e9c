import pytest

from designer.analysis.simulate.batch import simulate
from designer.analysis.simulate.trial import Trial
from designer.engine.core.players import MIXED
from designer.model.things import Monster, Room
from designer.rulebook.inn import party_of
from tests.engine.scenes import altered
from tests.model.test_text_edits import labelled
from tests.ui.balance.conftest import PERIL


def select_the_ogre(user):
    level, ogre = next(pair for pair in user.desk.dungeon.all(Monster) if pair[1].size != (1, 1))
    user.desk.go_to(level.id, ogre)
    user.until(lambda: not user.design.odds.job.running)


def rename(user):
    user.desk.edit("Type", lambda dungeon: labelled(altered(dungeon, Room, 2, name="Larder")))


def test_a_rooms_odds_stay_while_its_monsters_are_deleted(user):
    user.draw(PERIL)
    select_the_ogre(user)
    odds, title = user.design.odds, user.design.odds.title.text()
    for _ in range(3):
        before = odds.tally
        user.design.arranger.delete()
        assert odds.isVisible() and odds.tally is None and odds.title.text() == title
        user.until(lambda: not odds.job.running)
        assert odds.tally.runs == 20 and odds.tally != before
        user.desk.go_to(user.level.id, max(user.level.all(Monster), key=lambda m: m.at))
    user.desk.go_to(user.level.id, min(user.level.all(Room), key=lambda room: room.at))
    assert odds.isHidden()


def test_editing_text_clears_no_odds_and_the_new_names_show(user):
    user.draw(PERIL)
    select_the_ogre(user)
    odds, tally = user.design.odds, user.design.odds.tally
    user.go_to("Balance")
    user.until(lambda: not user.survey.running)
    figures = user.report.tally
    user.go_to("Design")
    rename(user)
    assert odds.tally is tally and odds.title.text() == "Odds in Larder"
    user.go_to("Balance")
    assert user.report.tally is figures and not user.survey.running
    user.until(lambda: "Larder" in [room.name for room in user.view.rooms.model.rooms])


def test_play_balance_and_the_live_odds_share_one_party(user):
    user.draw(PERIL)
    user.go_to("Play")
    user.press("Add Elf")
    four = ("fighter", "thief", "priest", "elf")
    user.go_to("Design")
    select_the_ogre(user)
    room = max(user.level.all(Room), key=lambda room: room.at)
    assert user.design.odds.tally == simulate(Trial(user.desk.dungeon, four, room=room.id), 1, 20)
    user.go_to("Balance")
    box = user.view.setup.party
    assert user.survey.trial.party == four and box.currentText() == "From Play: 4 heroes"
    party = party_of(user.desk.catalogue, ["Wizard", "Elf"]).but(name="Two")
    user.window.party.parties.keep(party)
    box.activated.emit(box.findText("Two"))
    user.go_to("Play")
    user.press("Begin the delve")
    assert user.window.play.game.table.delve.roster == party


@pytest.mark.parametrize("saved", [False, True])
def test_runs_under_mixed_tactics_are_watched_as_they_went(user, saved):
    user.survey.tactics, user.survey.runs = MIXED, 16
    user.balance(PERIL.replace("Fighter, ", ""))
    if saved:
        party = party_of(user.desk.catalogue, ["Wizard", "Thief"]).but(name="Two")
        user.window.party.parties.keep(party)
        user.window.party.choose(party)
        user.until(lambda: not user.survey.running)
    rename(user)
    tally, play = user.report.tally, user.window.play
    kinds = {run: kind for kind, run in tally.examples.items()}
    for caption, run in (("a disaster", tally.disaster()), ("a typical run", tally.typical())):
        user.go_to("Balance")
        user.press(f"Watch {caption}")
        user.until(lambda: play.game.outcome)
        outcome = play.game.outcome
        assert (outcome.ending, outcome.deaths, outcome.driven_off, outcome.turns) == kinds[run]
        assert play.game.table.players.mixed and not user.window.resumed


def test_a_disaster_is_joined_as_its_fight_begins(user):
    user.balance()
    play = user.window.play
    play.live_game.pause = 60_000
    user.press("Watch a disaster")
    table = play.game.table
    assert table.in_fight and not any(hero.fallen for hero in table.party)
    assert "Ogre" in [monster.name for monster in table.monsters]
    assert play.live_game.running and play.live_game.may_take_back
