"""What the party can do between fights: study, heal, and sort out its packs."""

from abc import abstractmethod
from collections.abc import Collection, Iterator

from designer.engine.decisions import Choice, Odds, Option, Play, done
from designer.engine.deeds import Deed
from designer.engine.events import Did
from designer.engine.marching import together
from designer.engine.waiting import HOUR, Wait
from designer.rulesets.d8 import magic
from designer.rulesets.d8.actions import ASK_AGAIN, weapons, wielding
from designer.rulesets.d8.figures import D8Table, Fighter, repack
from designer.rulesets.d8.harm import restore
from designer.rulesets.d8.rounds import wield
from designer.rulesets.d8.switches import BREATHE_ANY_TIME

_BASE = 10_000


def present(table: D8Table) -> list[Fighter]:
    return [hero for hero in table.heroes if hero.alert and together(table, hero)]


def _study(table: D8Table, hours: int, busy: Fighter | None = None) -> None:
    """A spell an hour (D8-37), for everybody who has cast one."""
    for hero in table.heroes:
        for spell in magic.to_relearn(hero)[: 0 if hero is busy else hours]:
            magic.memorise(table, hero, spell)


class Rest(Wait):
    def option(self, table: D8Table, target: int) -> Option:
        option = super().option(table, target)
        studies = not 0 < target < HOUR and any(map(magic.to_relearn, table.heroes))
        return option._replace(label=f"{option.label}, and study") if studies else option

    def do(self, table: D8Table, target: int) -> Play[None]:
        began = table.seconds
        yield from super().do(table, target)
        _study(table, (table.seconds + table.delve.rules.turn_seconds - began) // HOUR)


class Breathe(Deed[Fighter]):
    verb = "breathe"

    def targets(self, table: D8Table) -> list[int]:
        allowed = BREATHE_ANY_TIME in table.delve.house_rules
        return [0] if allowed and any(h.luck < h.full_luck for h in table.heroes) else []

    def option(self, table: D8Table, target: int) -> Option:
        return Option(Choice(self.verb), "Take a breather")

    def do(self, table: D8Table, target: int) -> Play[None]:
        table.turn += 1
        for hero in table.heroes:
            if hero.alert and hero.luck < hero.full_luck:
                restore(table, hero, "takes a breather")
        return done()


class Chore(Deed[Fighter]):
    """A hero does something with one of its things, to itself or to a friend.

    A deed has a single number for a target, so the three are packed into one.
    """

    @abstractmethod
    def uses(self, table: D8Table, hero: Fighter) -> Iterator[tuple[int, Fighter]]:
        """The place of the thing among the hero's, and whom it is for."""

    @abstractmethod
    def label(self, table: D8Table, hero: Fighter, place: int, friend: Fighter) -> str: ...

    @abstractmethod
    def perform(self, table: D8Table, hero: Fighter, place: int, friend: Fighter) -> Play[None]: ...

    def odds(self, table: D8Table, hero: Fighter, place: int) -> Odds | None:
        return None

    def choice(self, hero: Fighter, place: int, friend: Fighter) -> Choice:
        return Choice(self.verb, (place * _BASE - hero.id) * _BASE - friend.id)

    def targets(self, table: D8Table) -> Collection[int]:
        heroes = present(table)
        uses = ((hero, *use) for hero in heroes for use in self.uses(table, hero))
        return [self.choice(*use).target for use in uses if use[2] in heroes]

    def option(self, table: D8Table, target: int) -> Option:
        hero, place, friend = self._unpacked(table, target)
        label, odds = self.label(table, hero, place, friend), self.odds(table, hero, place)
        return Option(Choice(self.verb, target), label, "amount", hero.tiles, odds)

    def do(self, table: D8Table, target: int) -> Play[None]:
        return self.perform(table, *self._unpacked(table, target))

    def _unpacked(self, table: D8Table, target: int) -> tuple[Fighter, int, Fighter]:
        rest, friend = divmod(target, _BASE)
        place, hero = divmod(rest, _BASE)
        return table.figures[-hero], place, table.figures[-friend]


def _hurt(table: D8Table) -> list[Fighter]:
    return [hero for hero in table.heroes if hero.luck < hero.full_luck]


class Memorise(Chore):
    verb = "memorise"

    def uses(self, table: D8Table, hero: Fighter) -> Iterator[tuple[int, Fighter]]:
        return ((place, hero) for place in range(len(hero.kit.libram)))

    def label(self, table: D8Table, hero: Fighter, place: int, friend: Fighter) -> str:
        return f"{hero.name}: memorise {hero.kit.libram[place].title} (an hour)"

    def perform(self, table: D8Table, hero: Fighter, place: int, friend: Fighter) -> Play[None]:
        yield from Wait().do(table, HOUR)
        magic.memorise(table, hero, hero.kit.libram[place])
        _study(table, 1, busy=hero)


class Cast(Chore):
    """With no fight on, only a Mend does anything. The others can still be spent."""

    verb = "cast"

    def uses(self, table: D8Table, hero: Fighter) -> Iterator[tuple[int, Fighter]]:
        for spell in dict.fromkeys(hero.memorised):
            friends = _hurt(table) if spell.kind == "mend" else [hero]
            yield from ((hero.memorised.index(spell), friend) for friend in friends)

    def label(self, table: D8Table, hero: Fighter, place: int, friend: Fighter) -> str:
        spell = hero.memorised[place]
        aim = f"on {friend.name}" if spell.kind == "mend" else "for show"
        return f"{hero.name}: cast {spell.title} {aim}"

    def odds(self, table: D8Table, hero: Fighter, place: int) -> Odds:
        return magic.casting_odds(table, hero, hero.memorised[place])

    def perform(self, table: D8Table, hero: Fighter, place: int, friend: Fighter) -> Play[None]:
        spell = hero.memorised[place]
        return magic.cast(table, hero, spell, friend if spell.kind == "mend" else None)


class Dose(Chore):
    verb = "dose"

    def uses(self, table: D8Table, hero: Fighter) -> Iterator[tuple[int, Fighter]]:
        return ((place, f) for place in magic.draughts(table, hero) for f in _hurt(table))

    def label(self, table: D8Table, hero: Fighter, place: int, friend: Fighter) -> str:
        whose = "the" if friend is hero else f"{hero.name}’s"
        return f"{friend.name}: drink {whose} {table.delve.item_name(hero.pack[place])}"

    def perform(self, table: D8Table, hero: Fighter, place: int, friend: Fighter) -> Play[None]:
        magic.dose(table, hero, place, friend)
        return done()


class Wield(Chore):
    verb = "wield"

    def uses(self, table: D8Table, hero: Fighter) -> Iterator[tuple[int, Fighter]]:
        return ((place, hero) for place, weapon in enumerate(weapons(hero)) if weapon != hero.held)

    def label(self, table: D8Table, hero: Fighter, place: int, friend: Fighter) -> str:
        return f"{hero.name}: {wielding(weapons(hero)[place]).lower()}"

    def perform(self, table: D8Table, hero: Fighter, place: int, friend: Fighter) -> Play[None]:
        wield(table, hero, weapons(hero)[place])
        return done()


class PartWith(Chore):
    """Hand a thing to a friend, or throw it away."""

    verb = "part-with"

    def uses(self, table: D8Table, hero: Fighter) -> Iterator[tuple[int, Fighter]]:
        places = map(hero.pack.index, dict.fromkeys(hero.pack))
        return ((place, friend) for place in places for friend in table.heroes)

    def label(self, table: D8Table, hero: Fighter, place: int, friend: Fighter) -> str:
        deed = "throw away" if friend is hero else f"hand {friend.name}"
        return f"{hero.name}: {deed} the {table.delve.item_name(hero.pack[place])}"

    def perform(self, table: D8Table, hero: Fighter, place: int, friend: Fighter) -> Play[None]:
        item = hero.pack.pop(place)
        name = table.delve.item_name(item)
        if friend is hero:
            table.tell(Did(hero.id, f"throws away the {name}"))
        else:
            friend.pack.append(item)
            table.tell(Did(hero.id, f"hands the {name} to", friend.id))
        repack(table, hero)
        repack(table, friend)
        return done()


class AskAgain(Chore):
    verb = ASK_AGAIN.verb

    def uses(self, table: D8Table, hero: Fighter) -> Iterator[tuple[int, Fighter]]:
        return iter([(0, hero)] if hero.waived else [])

    def label(self, table: D8Table, hero: Fighter, place: int, friend: Fighter) -> str:
        return f"{hero.name}: ask me every question again"

    def perform(self, table: D8Table, hero: Fighter, place: int, friend: Fighter) -> Play[None]:
        hero.waived.clear()
        return done()


DEEDS = (Breathe(), Rest(), Cast(), Memorise(), Dose(), Wield(), PartWith(), AskAgain())
