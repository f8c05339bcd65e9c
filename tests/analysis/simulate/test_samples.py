from designer.analysis.simulate.batch import simulate
from designer.analysis.simulate.trial import Trial
from designer.formats import open_dungeon
from designer.model.things import Monster
from designer.rulesets import rulebook
from tests.engine.mazes import SAMPLES


def test_the_first_evening_is_usually_won_and_sometimes_costs_a_hero(workers):
    dungeon = open_dungeon(SAMPLES[0])
    tally = simulate(Trial(dungeon), 1, 200, workers)
    assert len(dungeon.party) == 4
    assert tally.share("victory").value >= 0.8 and 0.05 <= tally.any_death.value <= 0.3


def test_the_samples_use_every_monster_of_dungeoneer():
    monsters = (m for sample in SAMPLES[:3] for _, m in open_dungeon(sample).all(Monster))
    used = {monster.profile("dungeoneer", "monster").entry for monster in monsters}
    assert used == {entry.id for entry in rulebook("dungeoneer").library.of("monster")}
