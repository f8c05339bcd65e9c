"""The opening: a hero who does not yet know who they are finds out (KZ-24, KZ-25)."""

from collections.abc import Iterator, Sequence

from designer.engine.decisions import Choice, Decision, Option, Play
from designer.engine.events import Did
from designer.engine.lines import Phrase, begin, capitalised, phrase
from designer.engine.summoning import newcomer
from designer.rulesets.kazuhiko.characters import roll_character
from designer.rulesets.kazuhiko.events import Told
from designer.rulesets.kazuhiko.figures import DOORS, Creature, KazuhikoTable
from designer.rulesets.kazuhiko.gear import fit_out
from designer.rulesets.kazuhiko.stats import HeroStats


class Page(Decision[Creature]):
    """Some words, and the links that lead on from them."""

    def __init__(self, table: KazuhikoTable, words: str, links: Sequence[str]) -> None:
        super().__init__(table, table.heroes[0])
        self._words, self._links = words, links

    def prompt(self) -> Phrase:
        return phrase(self._words)

    def options(self) -> Iterator[Option]:
        for index, link in enumerate(self._links):
            yield Option(Choice("follow", index), capitalised(link))

    def advice(self) -> Choice:
        return Choice("follow")


def at_the_doors(table: KazuhikoTable, hero: Creature) -> Play[None]:
    begin(table, DOORS)
    asked = f"The doors have no handle, only a red stone. Who is {hero.name}, really?"
    yield Page(table, asked, ["Touch the stone"])
    stats, telling = roll_character(table.stock)
    become(table, hero, stats)
    # From here on it has the token and the title of its kin.
    kind = table.delve.catalogue.entry_called("hero", stats.kin)
    table.newcomers[hero.id] = newcomer(table, hero.id, hero.name, kind)
    sheet, entrance = telling.text.split("\n\n", 1)
    who, *scores = sheet.splitlines()
    table.tell(Did(hero.id, "touches the stone", note=f"{who} {', '.join(scores)}"))
    table.tell(Told(" ".join(entrance.split())))
    yield Page(table, who, telling.links)


def become(table: KazuhikoTable, hero: Creature, stats: HeroStats) -> None:
    hero.kin, hero.luck, hero.life, hero.full = stats.kin, stats.luck, stats.life, stats.life
    hero.scores = {"strength": stats.strength, "will": stats.will}
    hero.banked = {"strength": stats.banked_strength, "will": stats.banked_will}
    fit_out(table, hero, hero.items)
