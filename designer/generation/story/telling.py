"""The whole story, put on a map in order."""

from collections.abc import Sequence

from designer.engine.board.features import Spawn
from designer.generation.outline import Beat, Outline
from designer.generation.story.gates import fit_gates
from designer.generation.story.plot import Plotting, Story
from designer.generation.story.scenes import Scenes
from designer.generation.story.stage import Stage
from designer.generation.story.teller import Teller
from designer.generation.theme_format import Purpose
from designer.model.goals import Goal
from designer.text import capitalised

_MOST_STEPS = 20
"""That the background lists. The key has them all, room by room."""
_CALM: tuple[Beat, ...] = ("quiet", "talk", "feat", "treasure")
_PLAIN = {"quiet", "talk", "feat", "fight", "lieutenant"}
"""A room that is written for one of these can be a calm one, when the calm ones run out."""


def choose_purposes(teller: Teller, outline: Outline) -> list[Purpose]:
    purposes, every = {}, teller.theme.rooms
    spares = [purpose for purpose in every if _PLAIN.issuperset(purpose.beats)]
    for index, room in sorted(enumerate(outline.rooms), key=lambda each: each[1].beat in _CALM):
        with teller.about(index):
            suited = [purpose for purpose in every if room.beat in purpose.beats]
            purposes[index] = teller.pick("purpose", suited, spares if room.beat in _CALM else ())
    return [purposes[index] for index in sorted(purposes)]


def tell(
    stage: Stage,
    story: Story,
    doors: Sequence[int | None],
    party: Sequence[Spawn],
) -> None:
    """Whatever the dungeon says already is kept, and so are goals of its own."""
    teller, plot = stage.teller, story[1]
    title = capitalised(teller.name("title", plot.title))
    hook, background = teller.say("hook", plot.hook), teller.say("background", plot.background)
    plotting, scenes = Plotting(stage, *story), Scenes(stage, doors)
    fit_gates(stage, doors, plotting.lieutenants)
    scenes.add_setbacks()
    plotting.add_twists()
    scenes.add_friends()
    feats = scenes.add_feats(party)
    scenes.add_curiosities()
    steps = [*filter(None, stage.route)][:_MOST_STEPS]
    steps = [f"⟦-⟧{step}" for step in (*steps, feats, plotting.last_step) if step]
    dungeon, (main, *others), endings = stage.dungeon, plotting.goals, plotting.endings
    if dungeon.goals == (Goal(),):
        own = dungeon.endings.model_dump(exclude_defaults=True)
        dungeon = dungeon.but(goals=[main, *others], endings=endings.but(**own))
    else:
        extra = main.but(optional=True, met_text=endings.victory)
        dungeon = dungeon.but(goals=[*dungeon.goals, extra, *others])
    stage.dungeon = dungeon.but(
        title=dungeon.title or title,
        introduction=_paragraphs(dungeon.introduction, hook),
        background=_paragraphs(dungeon.background, background, plotting.secret, *steps),
    )


def _paragraphs(*texts: str) -> str:
    return "\n".join(filter(None, texts))
