"""What the party can do between fights: rest (QD-R19), cast, drink, and be asked more or less."""

from collections.abc import Collection

from designer.engine.bearing import company
from designer.engine.decisions import Choice, Option, Play, done
from designer.engine.deeds import Deed
from designer.engine.waiting import TEN_MINUTES, UNTIL_DAWN, Wait
from designer.rulesets.quantum import actions, sorcery
from designer.rulesets.quantum.events import say
from designer.rulesets.quantum.figures import TURN, Fighter, QuantumTable, Stake, expedition
from designer.rulesets.quantum.gear import carried
from designer.rulesets.quantum.hardship import tend_light
from designer.rulesets.quantum.harm import can_mend, heal
from designer.rulesets.quantum.pools import Pool
from designer.rulesets.quantum.spells import SPELLS, Spell

_MEALS = 3


class Rest(Wait):
    """Any wait is a rest."""

    def option(self, table: QuantumTable, target: int) -> Option:
        option = super().option(table, target)
        if option.choice == TEN_MINUTES:
            return option._replace(label="Rest for ten minutes")
        return option

    def do(self, table: QuantumTable, target: int) -> Play[None]:
        yield from super().do(table, target)
        state, night = expedition(table), target == UNTIL_DAWN.target
        state.rested_at = table.seconds + TURN
        state.nights += night
        for hero in company(table):
            if night and _eats(table, hero) and can_mend(hero):
                hero.harm = 0
                say(table, hero, "wakes with full Stamina")
            elif hero.winded and can_mend(hero):
                yield from heal(table, hero, Pool(1), "rests")
            hero.winded = False


def _eats(table: QuantumTable, hero: Fighter) -> bool:
    if not (food := carried(table, hero, "provisions")):
        say(table, hero, "has nothing to eat, and sleeps badly")
        return False
    hero.meals += 1
    if hero.meals % _MEALS == 0:
        hero.items.remove(food[0])
    return True


class Cast(Deed[Fighter]):
    """The best of those who know the spell casts it."""

    def __init__(self, spell: Spell) -> None:
        self.spell, self.verb = spell, f"cast-{spell.id}"

    def caster(self, table: QuantumTable) -> Fighter | None:
        spell = self.spell.id
        able = (
            h for h in table.heroes if spell in h.spells and spell not in h.spent and not h.down
        )
        return max(able, key=lambda hero: hero.skills["lore"], default=None)

    def targets(self, table: QuantumTable) -> Collection[int]:
        caster = self.caster(table)
        return [one.id for one in sorcery.targets(table, caster, self.spell)] if caster else ()

    def option(self, table: QuantumTable, target: int) -> Option:
        caster = self.caster(table)
        assert caster
        option = actions.offer(table, caster, actions.casting(self.spell, table.figures[target]))
        return option._replace(choice=Choice(self.verb, target))

    def do(self, table: QuantumTable, target: int) -> Play[None]:
        if caster := self.caster(table):
            yield from sorcery.cast(table, caster, self.spell, table.figures[target])
        tend_light(table)


class Drink(Deed[Fighter]):
    verb = actions.DRINK

    def targets(self, table: QuantumTable) -> Collection[int]:
        return [hero.id for hero in table.heroes if can_mend(hero)] if cellarer(table) else ()

    def option(self, table: QuantumTable, target: int) -> Option:
        hero = table.figures[target]
        return Option(Choice(self.verb, target), f"Give {hero.name} a potion", "figure", hero.tiles)

    def do(self, table: QuantumTable, target: int) -> Play[None]:
        if owner := cellarer(table):
            yield from actions.drink(table, owner, table.figures[target])


def cellarer(table: QuantumTable) -> Fighter | None:
    return next((hero for hero in company(table) if carried(table, hero, "potion")), None)


class BeAsked(Deed[Fighter]):
    """Any roll at all may be rerolled, but few players want to be asked about each."""

    verb = "rerolls"

    def targets(self, table: QuantumTable) -> Collection[int]:
        usual = expedition(table).asking == Stake.TELLING
        return [int(Stake.SLIGHT if usual else Stake.TELLING)]

    def option(self, table: QuantumTable, target: int) -> Option:
        when = "on every roll" if target == Stake.SLIGHT else "when they could matter"
        return Option(Choice(self.verb, target), f"Offer rerolls {when}")

    def do(self, table: QuantumTable, target: int) -> Play[None]:
        expedition(table).asking = target
        return done()


CASTS = tuple(Cast(spell) for spell in SPELLS if spell.kind in ("heal", "light", "story"))
DEEDS = (*CASTS, Drink(), Rest(), BeAsked())
