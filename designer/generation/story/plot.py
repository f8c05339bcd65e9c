"""The villain, the lieutenants, the goal and the twist."""

from contextlib import suppress

from designer.generation.outline import Outline
from designer.generation.story.stage import NoSpace, Stage
from designer.generation.story.teller import Teller
from designer.generation.theme_format import Person, Plot, Twist, Villain
from designer.model.events import Condition, Event, Result
from designer.model.goals import Endings, Goal
from designer.model.things import NO_TREASURE, Chest, Monster, Treasure
from designer.rulesets import rulebook
from designer.text import capitalised

Story = tuple[Villain, Plot, Twist]
_LEAST_FOR_A_TWIST = 4
_BARGAINS = 3
"""One lieutenant in so many would rather have a present than a fight."""


def choose_story(teller: Teller, outline: Outline, rules: str, can_escape: bool) -> Story:
    """It gives the teller the story's names, so it comes before any room is named."""
    theme, names = teller.theme, teller.names
    villain = teller.pick("villain", theme.villains)
    plots = [plot for plot in theme.plots if can_escape or plot.goal != "escape"]
    plot = teller.pick("plot", plots or theme.plots)
    lieutenants = any(room.beat == "lieutenant" for room in outline.rooms)
    unfit = {"turncoat": not lieutenants, "soft spot": rulebook(rules).yardstick.one_blow}
    twist = teller.pick("twist", [t for t in theme.twists if not unfit.get(t.kind)])
    pronouns = ("she", "her", "her") if villain.she else ("he", "him", "his")
    names |= zip(("he", "him", "his"), pronouns, strict=True)
    names["villain"] = teller.name("villain", villain.name)
    for name, text in theme.names.items():
        names[name] = teller.phrase(name, text)
    for name, text in (("captive", plot.captive), ("prize", plot.prize), ("token", twist.token)):
        names |= {name: teller.name(name, text)} if text else {}
    names["want"] = teller.phrase("want", plot.want)
    return villain, plot, twist


class Plotting:
    """Puts the story on the stage. The goal lies behind the villain, whose key it needs."""

    def __init__(self, stage: Stage, villain: Villain, plot: Plot, twist: Twist) -> None:
        self._stage, self._teller, self._plot = stage, stage.teller, plot
        self._twist = twist if len(stage.rooms) >= _LEAST_FOR_A_TWIST else None
        (self._finale,) = stage.having("finale")
        self._heart = (*stage.having("reward"), self._finale)[0]
        self._key = self._teller.names["villain_key"]
        self.goals: list[Goal] = []
        self.secret = self.last_step = ""
        self.villain = self._villain(villain)
        self._people: dict[int, Person] = {}
        self.lieutenants: dict[int, Monster] = {}
        for index in stage.having("lieutenant"):
            self._lieutenant(index)
        self._main_goal()

    def add_twists(self) -> None:
        """After the gates, so that what is to be found goes in the rooms that they left empty."""
        twist, bargainers = self._twist, list(self.lieutenants)
        if twist and (bargainers or twist.kind != "turncoat"):
            with suppress(NoSpace):
                self._add_twist(twist, bargainers.pop() if twist.kind == "turncoat" else None)
        for index in bargainers[::_BARGAINS]:
            with suppress(NoSpace):
                self._bargain(index)

    @property
    def endings(self) -> Endings:
        say, plot = self._teller.say, self._plot
        return Endings(
            victory=say("victory", plot.victory),
            retreat=say("retreat", plot.retreat),
            wipe=say("wipe", plot.wipe or self._stage.theme.lines["wipe"]),
        )

    def _villain(self, villain: Villain) -> Monster:
        stage, teller, finale = self._stage, self._teller, self._finale
        spared = self._twist and self._twist.kind == "soft spot"
        says = teller.say("challenge", self._plot.challenge).split("\n")
        if spared:
            # Only the first line is dropped after a surrender.
            says[0] = f"{says[0]} {teller.line('no_presents')}".strip()
        monster = stage.person(
            finale,
            "",
            "far",
            name=teller.names["villain"],
            attitude="parley",
            want=teller.names["want"],
            says="\n".join(says),
            morale="surrenders" if spared else "fights",
            treasure=Treasure(keys=(self._key,)),
        )
        stage.leaders[monster.id] = villain.kinds or stage.theme.dwellers
        if not spared:
            words = teller.line("last_words")
            stage.offer(finale, monster, name="last words", when="fall", success_text=words)
        return monster

    def _lieutenant(self, index: int) -> None:
        stage, teller = self._stage, self._teller
        self._people[index] = person = teller.pick("lieutenant", stage.theme.lieutenants)
        with suppress(NoSpace):
            name = teller.name("lieutenant", person.name)
            self.lieutenants[index] = monster = stage.person(index, "", "far", name=name)
            stage.leaders[monster.id] = stage.theme.dwellers
            teller.names["lieutenant"] = name

    def _talks_first(self, index: int) -> Monster:
        stage = self._stage
        monster = stage.dungeon.level(stage.level_of(index)).thing(self.lieutenants[index].id)
        assert isinstance(monster, Monster)
        stage.change(stage.level_of(index), monster := monster.but(attitude="parley"))
        return monster

    def _bargain(self, index: int) -> None:
        stage, teller, person = self._stage, self._teller, self._people[index]
        thing, there = teller.name("present", person.thing), stage.somewhere(index)
        stage.hide_key(there, thing)
        monster = self._talks_first(index)
        words = {"thing": thing, "who": monster.name}
        want = teller.phrase("want", person.want, **words)
        says = teller.say("says", person.says, **words)
        stage.change(stage.level_of(index), monster.but(want=want, says=says))
        stage.offer(
            index,
            monster,
            name="bargain",
            action=f"Hand over the {thing}",
            only_if=[Condition(kind="key", key=thing)],
            unmet_text=teller.line("not_yet", thing=thing),
            success_text=teller.say("thanks", person.thanks, **words),
            success=[Result(do="side", target=monster.id), Result(do="take", key=thing)],
        )
        rooms = {"room": stage.number(there), "other_room": stage.number(index)}
        stage.route.append(teller.line("route_bargain", **words, **rooms))
        stage.hints.append(("hint_thing", there, thing))

    def _main_goal(self) -> None:
        stage, teller, plot, heart = self._stage, self._teller, self._plot, self._heart
        goal = Goal(id=stage.new_id(), words=capitalised(teller.phrase("goal", plot.goal_words)))
        needs_key = {
            "only_if": [Condition(kind="key", key=self._key)],
            "unmet_text": teller.line("needs_key"),
        }
        if plot.goal == "rescue":
            name, says = teller.names["captive"], teller.say("says", plot.captive_says)
            captive = stage.person(
                heart,
                plot.captive_kind,
                "by_wall",
                name=name,
                attitude="captive",
                want=teller.phrase("want", stage.theme.lines["captive_wants"]),
                says=says,
                treasure=NO_TREASURE,
            )
            stage.offer(
                heart,
                captive,
                name="chain",
                action="Unlock the chain",
                success_text=teller.line("freed"),
                success=[Result(do="side", target=captive.id, side="party")],
                **needs_key,
            )
            goal = goal.but(kind="rescue", target=captive.id)
        elif plot.goal == "recover":
            treasure = Treasure(gold=0, items=(), keys=(teller.names["prize"],))
            chest = Chest(id=1, at=(0, 0), locked=True, key=self._key, treasure=treasure)
            chest = stage.put(heart, chest, "far")
            words = teller.line("recovered")
            found = Event(id=1, at=chest.at, name="prize", when="take", subject=chest.id)
            stage.add(stage.level_of(heart), found.but(success_text=words))
            goal = goal.but(kind="bring", key=teller.names["prize"])
        else:
            assert plot.device
            way_out = stage.dungeon.entrance if plot.goal == "escape" else None
            heart, near = (0, way_out.at) if way_out else (heart, None)
            done = [Result(do="goal", goal=goal.id)]
            stage.feature(heart, plot.device, None, near, success=done, **needs_key)
            goal = goal.but(kind="event")
        self.goals.append(goal)
        rooms = {"room": stage.number(self._finale), "other_room": stage.number(heart)}
        rooms |= {"other_room": "the same room"} if heart == self._finale else {}
        thing = plot.device.name if plot.device else ""
        self.last_step = teller.line(f"route_{plot.goal}", thing=thing, **rooms)

    def _add_twist(self, twist: Twist, turncoat: int | None) -> None:
        stage, teller = self._stage, self._teller
        index = self._finale if turncoat is None else turncoat
        first, token = stage.somewhere(index), teller.names["token"]
        rooms = {"room": stage.number(first), "other_room": stage.number(index)}
        if turncoat is None:
            there = stage.somewhere(index, [first])
            first, there = sorted((first, there), key=lambda n: stage.outline.rooms[n].depth)
            stage.hide_key(there, token)
            stage.hints.append(("hint_thing", there, token))
            rooms = {"room": stage.number(first), "other_room": stage.number(there)}
            words = {"room": stage.called(there)}
        else:
            teller.names["lieutenant"], words = self.lieutenants[turncoat].name, {}
        letter = stage.dungeon.next_id + 1
        stage.hide(first, "a letter", Result(do="handout", handout=letter))
        title = capitalised(teller.phrase("letter title", twist.letter_title))
        stage.add_handout(title=title, text=teller.say("letter", twist.letter, **words))
        person = self.villain if turncoat is None else self._talks_first(turncoat)
        needs, results = [Condition(kind="key", key=token)], [Result(do="take", key=token)]
        if twist.kind == "turncoat":
            says, want = (
                teller.line("loyal"),
                teller.phrase("want", stage.theme.lines["loyal_wants"]),
            )
            stage.change(stage.level_of(index), person.but(says=says, want=want))
            needs = [Condition(kind="handout", handout=letter)]
            results = [Result(do="side", target=person.id)]
        elif twist.kind == "weakness":
            fights = Result(do="side", target=person.id, side="hostile")
            results += (Result(do="harm", target=person.id), fights)
        else:
            goal = Goal(id=stage.new_id(), kind="event", optional=True).but(
                words=capitalised(teller.phrase("goal", stage.theme.lines["soft_spot_goal"])),
                met_text=teller.say("ending", twist.ending),
            )
            self.goals.append(goal)
            needs.append(Condition(kind="alive", target=person.id, negated=True))
            results.append(Result(do="goal", goal=goal.id))
        stage.offer(
            index,
            person,
            name="twist",
            action=teller.phrase("action", twist.action),
            only_if=needs,
            success_text=teller.say("twist", twist.done),
            success=results,
        )
        self.secret = teller.say("secret", twist.secret)
        stage.route.append(teller.line(f"route_{twist.kind.replace(' ', '_')}", **rooms))
