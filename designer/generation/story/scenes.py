"""What happens apart from the plot: friends to meet, setbacks, curiosities and each hero's feat."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from random import Random

from designer.editing.quests.characters import wares
from designer.engine.board.features import Spawn
from designer.generation.story.stage import NoSpace, Stage
from designer.generation.theme_format import Feature
from designer.geometry.regions import region_at
from designer.model.entries import Profile
from designer.model.events import Condition, Event, Result
from designer.model.grid import Box
from designer.model.limits import MAX_PIECE_SIDE
from designer.model.placed import Place
from designer.model.things import NO_TREASURE
from designer.text import listed, some

_PURSES = (10, 15, 20, 25, 30, 40)
_HINTS = 2


class Scenes:
    def __init__(self, stage: Stage, doors: Sequence[int | None]) -> None:
        self._stage, self._teller, self._theme = stage, stage.teller, stage.theme
        links = zip(stage.outline.links, doors, strict=False)
        self._secrets = [
            (link.ends, door) for link, door in links if link.gate == "secret" and door
        ]

    def add_feats(self, heroes: Sequence[Spawn]) -> str:
        """One for each hero, in rooms of their own while there are any. It says where they are."""
        stage, teller = self._stage, self._teller
        kinds, own = Counter(hero.entry.name for hero in heroes), stage.having("feat")
        others = stage.having("quiet", "fight", "talk", "setback", "opening") or [0]
        places = []
        for hero in heroes:
            index = own.pop(0) if own else stage.emptiest(others)
            suited = ([f for f in self._theme.feats if f.hero == word] for word in hero.entry.like)
            feats = next(filter(None, suited), [f for f in self._theme.feats if not f.hero])
            with teller.about(index):
                feat = teller.pick("feat", feats)
            shares_kind = kinds[hero.entry.name] > 1
            only, called = (hero.name,) * 2 if shares_kind else (hero.entry.name, "")
            called = called or f"the {hero.entry.name}"
            with suppress(NoSpace):
                self._rewarding(index, feat, {"hero": called}, hero=only * (len(heroes) > 1))
                places.append(f"{called} in {stage.number(index)}")
        return teller.line("route_feats", it=listed(places)) if places and len(heroes) > 1 else ""

    def add_curiosities(self) -> None:
        """No room that is meant to be quiet is left with nothing to do."""
        for index in self._stage.having("quiet", "feat", "opening"):
            if not self._stage.is_used(index):
                with self._teller.about(index), suppress(NoSpace):
                    self._rewarding(index, self._teller.pick("curiosity", self._theme.curiosities))

    def add_setbacks(self) -> None:
        stage, teller = self._stage, self._teller
        for index in stage.having("setback"):
            with teller.about(index):
                setback = teller.pick("setback", self._theme.setbacks)
                event = Event(id=1, at=(0, 0), name=setback.name, when="entry", check="roll").but(
                    success_text=teller.say(f"done {setback.name}", setback.done),
                    failure_text=teller.say(f"failed {setback.name}", setback.failed),
                    failure=[Result(do="harm")],
                )
            mildest = next((e.id for e in stage.library.of("trap") if "easy" in e.like), "")
            event = event.with_profile(stage.dungeon.rules, "trap", Profile(entry=mildest))
            if event.success_text and event.failure_text:
                with suppress(NoSpace):
                    stage.put(index, event, "middle")
                    stage.hints.append(("hint_danger", index, setback.name))
                    where = stage.number(index)
                    stage.route.append(teller.line("route_setback", thing=setback.name, room=where))

    def add_friends(self) -> None:
        for index in self._stage.having("talk"):
            with self._teller.about(index), suppress(NoSpace):
                self._friend(index)

    def _friend(self, index: int) -> None:
        """They have lost something, and know what lies ahead."""
        stage, teller = self._stage, self._teller
        person = teller.pick("character", self._theme.characters)
        name, thing = teller.name("character", person.name), teller.name("lost", person.thing)
        words, rooms = {"thing": thing, "who": name}, stage.outline.rooms
        ahead = [hint for hint in stage.hints if hint[1] != index and stage.room(hint[1]).name]
        ahead.sort(key=lambda h: (rooms[h[1]].depth < rooms[index].depth, abs(h[1] - index)))
        hints = [
            teller.line(line, room=stage.called(there), thing=what)
            for line, there, what in ahead[:_HINTS]
        ]
        says = teller.say(f"says {name}", person.says, **words)
        friend = stage.person(
            index,
            person.kind,
            "middle",
            name=name,
            attitude="neutral",
            want=teller.phrase("want", person.want, **words),
            says="\n".join(filter(None, (says, *hints))),
            treasure=NO_TREASURE,
        )
        last = min(index + 3, *stage.having("finale"))
        there = stage.somewhere(last, [index])
        stage.hide_key(there, thing)
        reward, gift = self._gift(index, "healing")
        thanks = teller.say(f"thanks {name}", person.thanks, **words)
        stage.offer(
            index,
            friend,
            name="errand",
            action=f"Give back the {thing}",
            only_if=[Condition(kind="key", key=thing)],
            unmet_text=teller.line("not_yet", thing=thing),
            success_text=f"{thanks} {teller.line('gift', it=gift, who=name)}".strip(),
            success=[Result(do="take", key=thing), reward],
        )
        places = {"room": stage.number(there), "other_room": stage.number(index)}
        stage.route.append(teller.line("route_errand", **words, **places))

    def _rewarding(
        self, index: int, feature: Feature, words: dict[str, str] | None = None, **fields: object
    ) -> None:
        words, results = dict(words or {}), []
        if feature.gives in ("rest", "warning"):
            results.append(Result(do="heal" if feature.gives == "rest" else "forewarn"))
            fields["everybody"] = True
        elif feature.gives:
            result, words["thing"] = self._gift(index, feature.gives)
            results.append(result)
        stage = self._stage
        event = stage.feature(index, feature, words, success=results, **fields)
        if feature.gives == "warning":
            # Being forewarned shows nothing on the map, so the players are told what it is worth.
            lair = stage.called(stage.having("finale")[0])
            with self._teller.about(index):
                told = f"{event.success_text} {self._teller.line('forewarned', room=lair)}"
            stage.change(stage.level_of(index), event.but(success_text=told.strip()))

    def _gift(self, index: int, kind: str) -> tuple[Result, str]:
        """With its name. Gold stands in for a cure that the game lacks, or a map of nothing."""
        stage = self._stage
        if kind == "healing" and (cure := wares(stage.library)) and "healing" in cure.like:
            return Result(do="give", item=cure.id), some(1, cure.name)
        if kind == "map" and (handout := self._map_of_a_secret(index)):
            return Result(do="handout", handout=handout), "a scrap of map"
        with self._teller.about(index):
            gold = Random(self._teller.seed("design", "gold")).choice(_PURSES)
        return Result(do="give", gold=gold), f"{gold} gold pieces"

    def _map_of_a_secret(self, index: int) -> int | None:
        stage = self._stage
        if not self._secrets:
            return None
        self._secrets.sort(key=lambda secret: abs(secret[0][0] - index))
        (near, far), door = self._secrets.pop(0)
        level = stage.dungeon.level(stage.level_of(near))
        floors = [region_at(level, stage.room(end).at) or () for end in (near, far)]
        box = Box.around(square for floor in floors for square in floor).grown(1)
        if max(box.width, box.height) > MAX_PIECE_SIDE:
            return None
        goal = Box.around([*floors[1], stage.room(far).at])
        middle = goal.left + goal.width // 2, goal.top + goal.height // 2
        cross = middle if middle in floors[1] else stage.room(far).at
        return stage.add_handout(
            kind="map",
            title=self._teller.name("map", self._theme.lines["map_title"]),
            text=self._teller.line("map_note", room=stage.called(near)),
            place=Place(level=level.id, at=box[:2]),
            size=(box.width, box.height),
            secrets=(door,),
            cross=Place(level=level.id, at=cross),
        )
