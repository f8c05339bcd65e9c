import multiprocessing
import threading
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication, QDialog

from designer.analysis.simulate.answers import answers
from designer.analysis.simulate.batch import simulate
from designer.analysis.simulate.minutes import PACES
from designer.analysis.simulate.tally import Share, percent
from designer.analysis.simulate.trial import Trial
from designer.analysis.simulate.workers import Workers
from designer.engine.game import Game
from designer.model.things import Monster, Room
from designer.rulebook.inn import party_of
from designer.rulesets import rulebooks
from designer.ui import settings
from designer.ui.balance.wording import SHADES, UNREACHED, Slice, interval, shade_of
from designer.ui.chosen_party import meant_party
from designer.ui.play.seeds import SeedField
from tests.engine.scenes import altered, sketch
from tests.ui.balance.conftest import PERIL


def delete_a_monster(user):
    level, monster = next(user.desk.dungeon.all(Monster))
    user.desk.go_to(level.id, monster)
    user.design.arranger.delete()


def test_the_figures_are_those_of_the_command_line_and_not_the_windows_work(user, monkeypatch):
    threads, delve = [], Trial.delve
    monkeypatch.setattr(
        Trial, "delve", lambda trial: threads.append(threading.current_thread()) or delve(trial)
    )
    user.balance()
    assert threads and threading.main_thread() not in threads
    trial = Trial(user.desk.dungeon, tactics="reckless")
    tally, outcomes = simulate(trial, 4172, 6), user.view.outcomes
    assert user.report.tally == tally and tally.fatal
    assert outcomes.danger.text() == percent(tally.danger)
    death, rout = percent(tally.any_death), percent(tally.driven_off)
    assert outcomes.dangers.text() == f"A hero dies {death} · driven off {rout}"
    assert f"They win {percent(tally.share('victory'))} of" in user.view.endings.summary.text()
    assert outcomes.terms.text() == "Fighter, Thief and Priest · reckless tactics · no house rules"
    assert user.view.setup.state.text() == "Up to date"
    assert len(user.view.deaths.heroes.rows) == 3
    assert "Ogre" in [name.text() for name, *_ in user.view.deaths.causes.rows]
    sizes = user.survey.figures.sizes
    assert sorted(sizes) == [3, 4, 5] and sizes[3] == tally
    assert sizes[5] == simulate(replace(trial, party=meant_party(trial.dungeon, 5)), 4172, 2)
    assert user.view.sizes.rows[5].danger.text() == percent(sizes[5].danger)


def test_every_game_has_odds(user):
    user.survey.runs = 2
    for rules in rulebooks():
        monster = next(entry for entry in rules.library.of("monster") if entry.size == (1, 1))
        user.balance(f"rules: {rules.id}\nm = {monster.name}\n@....m\n......\n......")
        assert not user.survey.problem and user.report.tally.runs == 2
        assert user.report.delve.rules.book is rules
        assert set(rules.party_sizes) <= set(user.survey.figures.sizes)


def test_the_map_is_tinted_and_a_room_can_be_picked_and_copied(user):
    user.balance(PERIL + "    ################\n    ...\n    ...\n")
    worst = user.view.rooms.model.rooms[0]
    assert worst.danger.some and user.desk.dungeon.find(worst.id)[1].at[0] > 9
    user.canvas.finish_drawing()
    user.canvas.grab()
    picture = user.canvas.grab().toImage()
    for square, shade in (((11, 2), shade_of(worst.danger)), ((2, 5), UNREACHED)):
        assert picture.pixelColor(user.point(*square)).name().upper() == shade.colour
    user.click(11, 2)
    assert user.view.rooms.chosen == worst.id
    assert user.view.advice.scope.currentText() == f"room {worst.number} alone"
    user.press("Copy table")
    first = QApplication.clipboard().text().splitlines()[1].split("\t")
    assert first[1] == str(worst.number) and first[5] == percent(worst.danger)


def test_a_rooms_odds_keep_clear_of_its_monsters(user):
    user.survey.runs = 1
    user.balance("g = Goblin\n" + "\n".join(["." * 9] * 4 + ["@....gg.."] + ["." * 9] * 4))
    room = user.only(Room).but(at=(4, 4))
    badge = user.view.danger.badges.place(room, "50%")
    assert badge.right() < user.canvas.point_of(5, 4).x() and badge.left() > user.point(2, 4).x()


def test_a_copied_name_cannot_run_as_a_formula(user):
    user.survey.runs = 1
    user.balance(altered(sketch("@..\n..."), Room, name="=1+1"))
    user.press("Copy table")
    assert QApplication.clipboard().text().splitlines()[1].split("\t")[2] == "'=1+1"


def test_figures_from_before_an_edit_are_gone_at_once(user):
    user.balance()
    before = user.report.tally
    user.desk.edit("Change theme", lambda dungeon: dungeon.but(theme="blue", title="New"))
    assert user.report.tally is before
    delete_a_monster(user)
    assert user.view.outcomes.danger.text() == "–"
    assert not user.view.danger.odds and not user.view.rooms.model.rooms
    user.until(lambda: not user.survey.running)
    assert user.report.tally != before
    user.menu("Undo")
    user.until(lambda: not user.survey.running)
    assert user.report.tally == before


def test_cancel_keeps_what_has_been_played(user):
    user.survey.runs = 100_000
    user.desk.open(sketch(PERIL))
    user.press("Balance")
    user.until(lambda: user.survey.figures)
    assert user.view.sizes.rows[5].why.text().startswith("Waiting")
    user.press("Cancel")
    assert not user.survey.running
    assert user.view.setup.state.text() == f"Stopped at {user.report.tally.runs:,} runs"
    assert not user.view.sizes.rows[5].why.isHidden() and user.view.sizes.rows[3].why.isHidden()
    assert user.view.sizes.rows[5].why.text().startswith("Cancelled")


def test_a_dead_worker_is_reported_and_none_outlives_the_window(user):
    others = set(multiprocessing.active_children())
    user.window.lab.workers = Workers(1)
    user.survey.runs = 100_000
    user.desk.open(sketch(PERIL))
    user.press("Balance")
    user.until(lambda: user.survey.figures)
    (worker,) = set(multiprocessing.active_children()) - others
    worker.kill()
    user.until(lambda: not user.survey.running)
    assert user.view.notice.isVisible() and "process died" in user.view.notice.words.text()
    user.press("Run again")
    user.until(lambda: user.survey.figures)
    user.window.lab.close()
    user.window.lab.closed.result()
    assert set(multiprocessing.active_children()) <= others


def test_a_dungeon_that_cannot_be_played_is_explained(user):
    user.window.files.new()
    user.press("Balance")
    user.until(lambda: not user.survey.running)
    assert "no entrance" in user.view.notice.words.text()
    assert not user.view.outcomes.typical.isEnabled()


@pytest.mark.parametrize("saved", [False, True])
def test_a_disaster_ends_in_play_mode_as_it_did_in_the_batch(user, saved):
    user.balance()
    if saved:
        party = party_of(user.desk.catalogue, ["Thief", "Priest"]).but(name="The <b>Two")
        user.window.play.picker.parties.keep(party)
        box = user.view.setup.party
        box.activated.emit(box.findText("The <b>Two"))
        user.until(lambda: not user.survey.running)
        assert user.view.outcomes.terms.text().startswith("The <b>Two · reckless")
    tally = user.report.tally
    (expected,) = (kind for kind, run in tally.examples.items() if run == tally.disaster())
    user.press("Watch a disaster")
    play = user.window.play
    user.until(lambda: play.game.outcome)
    outcome = play.game.outcome
    assert (outcome.ending, outcome.deaths, outcome.driven_off, outcome.turns) == expected
    assert play.briefing.seed.value() == play.live_game.record.seed > 2**31


def test_any_seed_can_be_watched(user, monkeypatch):
    def type_seed(dialog):
        dialog.findChild(SeedField).insert("123456789012345")
        return 1

    monkeypatch.setattr(QDialog, "exec", type_seed)
    user.survey.runs = 1
    user.balance("party: Thief\ng = Goblin\n@.g\n..g")
    expected = Game.start(user.survey.trial.delve(), 123456789012345).finish()
    user.press("Any seed")
    user.until(lambda: user.window.play.game.outcome)
    assert user.window.play.game.outcome == expected


def test_a_suggestion_is_applied_as_one_undo_step(user, monkeypatch):
    monkeypatch.setattr("designer.analysis.advice.search.GLANCE", 4)
    user.survey.runs = 1
    user.balance("party: Thief\ng = Goblin\n..#.g\n@.+.g")
    user.click(3, 0)
    advice, before = user.view.advice, user.desk.dungeon
    assert advice.scope.currentText() == "room 2 alone"
    advice.target.setCurrentIndex(advice.target.findData("easy"))
    user.press("Suggest", advice.controls)
    user.until(lambda: not advice.running)
    assert advice.cards, advice.words.text()
    user.press("Show", advice.cards[0])
    assert user.view.beacon.isVisible()
    user.desk.edit("Dismiss", lambda dungeon: dungeon.but(dismissed=("meanwhile",)))
    user.press("Apply", advice.cards[0])
    assert user.desk.dungeon.levels != before.levels and not advice.cards
    assert user.desk.dungeon.dismissed == ("meanwhile",)
    user.menu("Undo")
    assert user.desk.dungeon.levels == before.levels


def test_starting_and_stopping_work_never_widens_the_window(user, monkeypatch):
    monkeypatch.setattr("designer.analysis.advice.search.GLANCE", 4)
    user.balance()
    window = user.window
    window.resize(1, 800)
    user.qtbot.wait(10)
    width = window.width()
    user.press("Suggest", user.view.advice.controls)
    user.press("Stop suggesting", user.view.advice.controls)
    user.press("Run again", user.view.setup)
    user.qtbot.wait(10)
    assert window.width() == width


def test_suggest_takes_a_length_and_a_hero(user, monkeypatch):
    monkeypatch.setattr("designer.analysis.advice.search.GLANCE", 4)
    user.survey.runs = 1
    user.balance("party: Dwarf, Thief\ng = Goblin\n@....\n....g\n.....")
    advice = user.view.advice
    user.until(lambda: advice.hero.count() == 3)
    name = user.survey.figures.report.heroes()[1].name
    advice.target.setCurrentIndex(advice.target.findData("easy"))
    advice.hero.setCurrentIndex(2)
    advice.minutes.setValue(600)
    user.press("Suggest", advice.controls)
    user.until(lambda: not advice.running)
    assert "about 600 minutes" in advice.words.text()
    assert f"{name}’s share" in advice.cards[0].details.text()
    user.survey.chosen.choose(["elf"])
    assert advice.hero.currentData() is None and not advice.cards


def test_the_selected_monsters_room_has_live_odds_that_follow_edits(user):
    user.draw(PERIL)
    odds = user.design.odds
    assert odds.isHidden()
    level, ogre = next(pair for pair in user.desk.dungeon.all(Monster) if pair[1].size != (1, 1))
    user.desk.go_to(level.id, ogre)
    user.until(lambda: odds.tally)
    assert odds.isVisible() and odds.pill.shade in SHADES.values()
    assert odds.words.text() == f"Danger: {percent(odds.tally.danger)}"
    user.until(lambda: not odds.job.running)
    harm = odds.tally.harm.total()
    user.desk.go_to(level.id, max(level.all(Room), key=lambda room: room.at))
    assert odds.tally.runs == 20
    user.desk.edit("Remove", lambda d: d.with_level(level.changed(remove=[ogre])))
    assert odds.tally is None and odds.pill.shade is None
    user.until(lambda: not odds.job.running)
    assert odds.tally.harm.total() < harm
    user.press("Adjust")
    assert user.window.mode == "balance" and user.view.advice.scope.currentIndex() == 1


def test_odds_from_here_last_until_the_game_moves_on(user):
    user.desk.open(sketch(PERIL))
    user.press("Play")
    user.press("Begin the delve")
    play = user.window.play
    play.live_game.step()
    made = list(play.live_game.record.choices)
    user.press("Odds from here")
    user.until(lambda: play.odds.tally)
    assert play.odds.isVisible() and play.live_game.record.choices == made
    play.live_game.step()
    assert play.odds.isHidden() and not play.odds.job.running


def test_nothing_that_happened_is_rounded_to_never_or_always():
    shown = [percent(Share(some, 1_000)) for some in (0, 1, 99, 100, 999, 1_000)]
    assert shown == ["0%", "<1%", "9%", "10%", ">99%", "100%"]
    assert [interval(Share(some, 1_000)) for some in (0, 1_000)] == ["under 1%", "over 99%"]


def test_only_a_chance_that_has_a_band_is_kept_from_rounding_into_the_next():
    assert (percent(Share(14, 47)), Slice("", "", Share(14, 47)).figure) == ("29%", "30%")


def test_the_pace_is_remembered_and_changes_the_minutes_without_a_new_run(user):
    user.balance()
    outcomes, report = user.view.outcomes, user.report
    steady = outcomes.length.verdict.text()
    assert steady == answers(report).length.verdict
    assert [hero.name for hero in outcomes.spotlight.heroes] == [
        cells[0].text() for cells in user.view.heroes.rows[1:]
    ]
    outcomes.pace.activated.emit(PACES.index("leisurely"))
    assert settings.PACE.get() == "leisurely" and user.report is report
    assert outcomes.length.verdict.text() != steady and "leisurely" in outcomes.length.detail.text()
