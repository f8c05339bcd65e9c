from designer.analysis.simulate.batch import simulate
from designer.analysis.simulate.report import Report
from designer.analysis.simulate.trial import Trial
from designer.formats import open_dungeon
from designer.model.things import Monster
from designer.rulesets import catalogue, rulebook
from tests.engine.mazes import SAMPLES


def test_the_first_evening_is_fair_fits_ninety_minutes_and_gives_every_hero_a_moment(workers):
    trial = Trial(open_dungeon(SAMPLES[0]))
    odds = Report(trial.delve(), 1, simulate(trial, 1, 256, workers)).as_json()
    assert odds["difficulty"] == "fair" and odds["outcomes"]["victory"] >= 0.8 * 256
    assert odds["minutes"]["typical"] <= 90
    assert [hero["spotlight"] >= 0.15 for hero in odds["heroes"]] == [True] * 4


def test_no_monster_of_the_first_sample_outdoes_the_dragon():
    dungeon = open_dungeon(SAMPLES[0])
    kinds = catalogue(dungeon)
    dragon = kinds.entry_stats(kinds.entry_called("monster", "dragon"))
    for _, monster in dungeon.all(Monster):
        stats = kinds.stats(monster, "monster")
        for name in ("attack", "defence", "magic", "toughness"):
            assert getattr(stats, name) < getattr(dragon, name)


def test_the_samples_use_every_monster_of_dungeoneer():
    monsters = (m for sample in SAMPLES[:3] for _, m in open_dungeon(sample).all(Monster))
    used = {monster.profile("dungeoneer", "monster").entry for monster in monsters}
    kinds = rulebook("dungeoneer").library.of("monster")
    assert used == {entry.id for entry in kinds if not entry.harmless}
