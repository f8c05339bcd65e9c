"""The room's entry, notes, whole cards and the order of initiative."""

import pytest

from designer.engine.core.words import plain
from designer.engine.witness import turn_order
from designer.model.things import Chest, Monster, Room
from designer.ui.dialogs.house_rules import HouseRules
from tests.engine.scenes import sketch


def noted():
    dungeon = sketch("party: Fighter, Dwarf\ng = Goblin\n...#.....\n@.$+...g.\n...#.....")
    level = dungeon.levels[0]
    rooms = [Room(id=900, at=(0, 0), number=1, name="Porch", notes="Under the mat.")]
    things = [
        *(chest.but(notes="False bottom.") for chest in level.all(Chest)),
        *(monster.but(notes="Ticklish.") for monster in level.all(Monster)),
    ]
    level = level.changed(put=[*rooms, *things], remove=level.all(Room))
    return dungeon.but(next_id=901).with_level(level)


def notes_at(player, x, y):
    player.hover(x, y)
    shown = player.view.map_pointer.tip()
    return plain(shown[0].notes) if shown else ""


def test_the_entry_and_the_notes_are_for_the_overfiend_alone(player):
    player.begin(noted())
    entry = player.view.entry
    assert entry.isVisible()
    for words in ("Porch", "Under the mat.", "False bottom."):
        assert words in entry.page.accessibleDescription()
    assert notes_at(player, 2, 1).endswith("False bottom.")
    assert notes_at(player, 7, 1) == "Ticklish."
    player.press("Larger")
    assert not player.view.log.isVisible()
    player.view.show_party_view(True)
    assert (entry.isVisible(), entry.page.accessibleDescription()) == (False, "")
    assert (notes_at(player, 2, 1), notes_at(player, 7, 1)) == ("", "")
    assert player.view.log.isVisible()


def test_a_folded_card_opens_at_a_click(player):
    player.begin("party: Fighter, Dwarf, Elf, Wizard, Priest, Thief\n......\n@.....\n......")
    player.window.resize(1366, 730)
    card = player.view.party.cards[player.who("Thief").id]
    player.until(lambda: card.folded)
    card.clicked.emit(card.figure.id)
    assert not card.folded and card.height() > card.height_if(folded=True)
    assert "Open Locks" in card.abilities


@pytest.mark.parametrize(("game", "foe"), [("d8", "Soldier"), ("fudge", "Orc"), ("quantum", "Orc")])
def test_the_order_is_that_of_the_goes_and_leaves_out_the_unseen(player, game, foe):
    scene = f"rules: {game}\ng = {foe}\n.......g\n@......g\n........"
    player.begin(scene)
    record = player.live_game.record
    while len(turn_order(player.table, True)) < 3:
        record.choose(player.game.decision.advice())
    player.live_game.changed.emit()
    table, order = player.table, turn_order(player.table, False)
    assert player.game.decision.figure in order
    said = plain(player.view.order.words).replace("\xa0", " ")
    places = [said.index(figure.name) for figure in order]
    assert places == sorted(places)
    goblin = next(figure for figure in order if figure.is_monster)
    goblin.in_sight = False
    assert goblin not in turn_order(table, True)


def test_a_set_is_picked_in_the_house_rules(player):
    player.lay("@....")
    dialog = HouseRules(player.window, player.desk)
    assert dialog.sets.choice.currentText() == "By the book"
    dialog.sets.choice.activated.emit(1)
    assert dialog.sets.choice.currentText() == "Young children"
    assert dialog.switches["fixed-movement"].isChecked()
    dialog.switches["cut-corners"].click()
    assert dialog.sets.choice.currentIndex() == -1


def test_a_hero_who_defends_does_not_take_the_attackers_place_in_the_order(player):
    player.begin("rules: d8\nparty: Wizard\ng = Soldier\n.g\n@g")
    while "Defend?" not in plain(player.game.decision.prompt()):
        player.press("Pass")
        player.wait()
    assert not player.game.decision.figure.is_monster
    marked = [span.text for span in player.view.order.words if span.stressed]
    assert len(marked) == 1 and marked[0].startswith("Soldier")
