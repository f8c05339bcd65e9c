"""Each hero's best moment of a delve. It tells only of what the party saw."""

from collections.abc import Iterator
from typing import NamedTuple

from designer.engine.core.figure import Figure
from designer.engine.core.state import Table
from designer.text import listed, some

_DEEDS = {
    "heal": (4, "Tended a friend’s wounds", "Tended wounds {often}"),
    "lock": (4, "Got the better of a lock", "Got the better of {times} locks"),
    "trap": (5, "Made a trap safe", "Made {times} traps safe"),
    "find": (4, "Spotted what the others had missed", "Spotted {times} hidden things"),
    "scout": (4, "Scouted ahead, all alone", "Scouted ahead {often}, all alone"),
    "help": (3, "Had just the trick when it was needed", "Had just the trick {often}"),
    "hit": (1, "Landed a good blow", "Landed {times} good blows"),
}
"""What one of each is worth, and the words for one and for several."""
_LOYAL = (
    "Stood by the others",
    "Braved the unknown",
    "Watched everybody’s back",
    "Answered the call to adventure",
    "Kept the company together",
)
"""For a hero whom the dice gave no chance to shine."""
_RESCUE, _VILLAIN, _FOE = 30, 40, 5
"""The worth of freeing somebody, of felling the foe of a goal, and of felling any other."""


class Moment(NamedTuple):
    hero: Figure
    words: str
    """A sentence without its subject, as in "Felled the Troll"."""


class _Feat(NamedTuple):
    worth: float
    kind: str
    words: str


def best_moments(table: Table) -> list[Moment]:
    """In the party's order. As far as can be, each hero is praised for something else."""
    feats = {hero.id: list(_feats(table, hero)) for hero in table.party}
    best: dict[int, _Feat] = {}
    while feats:
        told = [feat.kind for feat in best.values()]
        worths = (
            (feat.worth / (1 + told.count(feat.kind)), hero, feat)
            for hero, own in feats.items()
            for feat in own
        )
        _, hero, best[hero] = max(worths)
        del feats[hero]
    return [Moment(hero, best[hero.id].words) for hero in table.party]


def _feats(table: Table, hero: Figure) -> Iterator[_Feat]:
    alone = len(table.party) == 1
    yield _Feat(0, "", "Dared to go in alone" if alone else _LOYAL[hero.id % len(_LOYAL)])
    for deed, (worth, one, several) in _DEEDS.items():
        if times := table.deeds.get((deed, hero.id), 0):
            words = several.format(times=times, often=f"{times} times" if times > 2 else "twice")
            yield _Feat(worth * times**0.7, deed, words if times > 1 else one)
    credited = (table.figures[who] for who, by in table.credited_to.items() if by == hero.id)
    known = [figure for figure in credited if figure.met and figure.id > 0]
    if freed := [
        figure.name for figure in known if not figure.fallen and figure.id in table.story.joined
    ]:
        yield _Feat(_RESCUE, "rescue", f"Set {listed(freed[:3])} free")
    if foes := [figure for figure in known if figure.fallen and figure.is_monster]:
        yield _felling(table, foes)


def _felling(table: Table, foes: list[Figure]) -> _Feat:
    def might(foe: Figure) -> int:
        villain = foe.id in table.delve.goal_targets
        return _VILLAIN * villain + _FOE + min(table.delve.rules.card(table, foe).full, _FOE)

    chief = max(foes, key=might)
    kind = table.spawn(chief.id).entry.name
    name = some(1, kind) if chief.name.startswith(kind) else chief.name
    others = {1: "", 2: " and one other foe"}.get(len(foes), f" and {len(foes) - 1} other foes")
    return _Feat(might(chief) + len(foes), "fell", f"Felled {name}{others}")
