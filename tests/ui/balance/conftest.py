import pytest

from designer.analysis.simulate.workers import Workers
from tests.engine.scenes import sketch
from tests.ui.design.user import User

PERIL = """
    party: Fighter, Thief, Priest
    g = Goblin
    o = Ogre
    ...#.....#......
    @..+...g.+..oo.g
    ...#.....#..oo.g
"""


class Balancer(User):
    def __init__(self, qtbot, monkeypatch):
        super().__init__(qtbot, monkeypatch)
        self.view, self.checker = self.window.balance, self.design.checker
        self.survey = self.view.survey
        self.survey.runs, self.survey.seed, self.survey.tactics = 6, 4172, "reckless"
        self.window.play.live_game.pause = 0

    @property
    def report(self):
        return self.survey.figures.report

    def until(self, met):
        self.qtbot.waitUntil(lambda: bool(met()), timeout=120_000)

    def balance(self, scene=PERIL):
        self.desk.open(sketch(scene) if isinstance(scene, str) else scene)
        self.go_to("Balance")
        self.until(lambda: not self.survey.running)

    def draw(self, scene):
        self.window.lab.wake()
        self.desk.open(sketch(scene))
        self.until(lambda: self.checker.current and not self.checker.running)


@pytest.fixture(scope="package")
def workers():
    with Workers(1) as workers:
        yield workers


@pytest.fixture
def user(qtbot, monkeypatch, workers):
    """The tests share their worker, which is slow to start."""
    monkeypatch.setattr("designer.ui.balance.live._RUNS", 20)
    monkeypatch.setattr("designer.ui.balance.work.SIZE_RUNS", 2)
    monkeypatch.setattr("designer.ui.balance.work._PATIENCE", 0.1)
    user = Balancer(qtbot, monkeypatch)
    lab = user.window.lab
    own, lab.workers = lab.workers, workers
    yield user
    lab.workers = own
    user.leave()
    lab.closed.result()
    assert user.answers in ([], ["Don’t save"])
