"""How turns are counted, and what is played between rounds."""

from collections.abc import Sequence

from designer.engine.core.choices import Choice, Option, Play, Question
from designer.engine.core.log import begin
from designer.engine.core.parts import Timing
from designer.engine.core.words import phrase
from designer.engine.rules.figures import newcomer
from designer.rulesets.kazuhiko.book.characters import roll_character
from designer.rulesets.kazuhiko.rules.figures import set_hero_stats
from designer.rulesets.kazuhiko.rules.rooms import room_effect
from designer.rulesets.kazuhiko.rules.state import OPENING, Creature, KazuhikoTable
from designer.text import capitalised


class KazuhikoTiming(Timing[Creature, KazuhikoTable]):
    phases = ("The doors", "Fight")
    # Each room entered is a turn, so walking and fighting take none.
    paces_per_turn = None
    turns_per_round = 0

    def interlude(self, table: KazuhikoTable) -> Play[None] | None:
        hero = table.heroes[0]
        if hero.kin == "unknown":
            return _play_opening(table, hero)
        return room_effect(table, hero) if table.state.effects else None

    def after_fight(self, table: KazuhikoTable) -> None:
        """An ambush ends with its fight, though the same turn may hold another."""
        table.clock.ambushed = 0


def _play_opening(table: KazuhikoTable, hero: Creature) -> Play[None]:
    """The opening at the doors, where a Stranger's kin and scores are rolled (KZ-24, KZ-25)."""
    begin(table, OPENING)
    asked = f"The doors have no handle, only a red stone. Who is {hero.name}, really?"
    yield _page(table, hero, asked, ["Touch the stone"])
    stats, telling = roll_character(table.hidden_dice)
    set_hero_stats(table, hero, stats)
    # From here on it has the token and the title of its kin.
    kind = table.delve.catalogue.entry_called("hero", stats.kin)
    table.newcomers[hero.id] = newcomer(table, hero.id, hero.name, kind)
    sheet, entrance = telling.text.split("\n\n", 1)
    who, *scores = sheet.splitlines()
    table.say(hero, "touches the stone", note=f"{who} {', '.join(scores)}")
    table.say(" ".join(entrance.split()), tone="notable")
    yield _page(table, hero, who, telling.links)


def _page(table: KazuhikoTable, hero: Creature, words: str, links: Sequence[str]) -> Question:
    """Some words, with an option for each link that leads on from them."""
    options = [Option(Choice("follow", n), capitalised(link)) for n, link in enumerate(links)]
    return Question(table, hero, lambda: phrase(words), lambda: options)
