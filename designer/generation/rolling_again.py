"""New text or new contents for one room of a finished dungeon."""

from math import inf, log
from random import Random

from designer.analysis.simulate.trial import Trial
from designer.editing.numbers import number_monsters, take_ids
from designer.editing.rooms import room_by_id
from designer.generation.drawn_maps import teller_for
from designer.generation.outline import Beat
from designer.generation.stocking import Order
from designer.generation.stocking.bestiary import Bestiary
from designer.generation.stocking.lairs import Contents, Lair
from designer.generation.stocking.leaders import NO_CEILING, Rank
from designer.generation.stocking.survey import Survey
from designer.generation.stocking.tuning import tuned
from designer.generation.story.links import all_prose
from designer.generation.story.room_text import contents, purpose_of, with_text
from designer.generation.themes import theme_files
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry
from designer.model.errors import Refusal
from designer.model.markup import references
from designer.model.things import Chest, Monster, Thing, Trap, Treasure
from designer.rulesets import catalogue

_TRIES = 16
_SAMENESS = 0.5
"""A band of the old kinds is as bad as one that is this far off, in log might."""
_HEADS = 0.3
"""About as many is best, since that keeps the fight about as long."""
_GRADES = {"easy", "ordinary", "hard"}


def roll_text(dungeon: Dungeon, room_id: int, seed: int) -> Dungeon:
    """Its read-aloud text, whoever wrote it, and its notes unless they are the user's own."""
    return _written(dungeon, room_id, seed, read_aloud=True)


def roll_contents(dungeon: Dungeon, room_id: int, seed: int) -> Dungeon:
    """Other monsters and traps of about the same strength. Generated text follows them."""
    level, room = room_by_id(dungeon, room_id)
    things, needed = contents(level, room)[1], _needed(dungeon)
    old = [thing for thing in things if thing.id not in needed and _is_loose(dungeon, thing)]
    if not old:
        raise Refusal(
            "Nothing here can be rolled again: what you wrote about, or the story needs, stays. "
            "Tools ▸ Stock the dungeon fills an empty room."
        )
    bare = dungeon.with_level(level.changed(remove=old))
    lurks = any(isinstance(thing, Monster) and thing.stance == "ambush" for thing in old)
    role: Beat = "setback" if lurks else "fight"
    rooms = frozenset([room_id])
    survey = Survey(Order(Trial(bare), "fair", seed, _theme(dungeon), rooms, beats={room_id: role}))
    lairs = [Lair(survey, survey.sites[0], role, 1, f"{seed}/{n}") for n in range(_TRIES)]
    monsters = [thing for thing in old if isinstance(thing, Monster)]
    leaders = [t for t in things if isinstance(t, Monster) and t not in old and not t.is_character]
    lair, new = _band(survey, lairs, monsters, bool(leaders))
    if trap := next((thing for thing in old if isinstance(thing, Trap)), None):
        new = new._replace(trap=_another_trap(dungeon, trap, Random(seed)))
    if chest := next((thing for thing in old if isinstance(thing, Chest)), None):
        lid = catalogue(dungeon).entry(chest, "trap") if chest.trapped else None
        new = new._replace(chest=True, chest_trap=lid)
    # A lair holds one trap and one chest, so any others stay where they are.
    spare = [t for t in old if not isinstance(t, Monster) and t not in (trap, chest)]
    taken = {thing.at for thing in spare}
    drafts = [t for t in lair.things(new, leaders) if taken.isdisjoint(t.box.squares())]
    bare, ids = take_ids(bare, len(drafts))
    added = [draft.model_copy(update={"id": n}) for draft, n in zip(drafts, ids, strict=True)]
    filled = bare.with_level(bare.level(level.id).changed(put=[*spare, *added]))
    filled = number_monsters(filled, [*old, *added])
    generated = bool(room.read_aloud.strip()) and not dungeon.origin.is_own(room.read_aloud)
    return _written(filled, room_id, seed, read_aloud=generated)


def _theme(dungeon: Dungeon) -> str:
    return dungeon.origin.theme if dungeon.origin.theme in theme_files() else ""


def _needed(dungeon: Dungeon) -> set[int | None]:
    """The ids of what a goal, an event or any text names."""
    named = (reference.thing for text in all_prose(dungeon) for reference in references(text))
    return {*dungeon.story_links, *named}


def _is_loose(dungeon: Dungeon, thing: Thing) -> bool:
    """Whether it is such as stocking puts down, with nothing of the user's own to it."""
    if not isinstance(thing, Monster | Trap | Chest) or dungeon.origin.is_own(thing.notes):
        return False
    if isinstance(thing, Trap):
        return not thing.leads_to
    if thing.treasure != Treasure():
        return False
    if isinstance(thing, Chest):
        return not (thing.locked or thing.hidden)
    own = thing.name or thing.special_rule or thing.picture or thing.figure or thing.has_voice
    return not own and thing.stance != "reserve"


def _band(
    survey: Survey, lairs: list[Lair], old: list[Monster], led: bool
) -> tuple[Lair, Contents]:
    if not old:
        return lairs[0], Contents()
    bestiary, dungeon = survey.bestiary, survey.dungeon
    party = dungeon.party or survey.board.catalogue.rules.usual_party
    might = sum(_might(bestiary, m) * max(m.headcount.count(party), 1) for m in old)
    kinds = {bestiary.placed(monster).entry.id for monster in old}
    named = [_might(bestiary, m) for _, m in dungeon.all(Monster) if m.name and not m.is_character]
    tallest = max(_might(bestiary, monster) for monster in old)
    ceiling = Rank(max(0.9 * max(named), tallest), inf) if named else NO_CEILING

    def rolled(lair: Lair) -> tuple[Lair, Contents]:
        band = lair.contents(0, might, 2 * lair.roll("crowd") - 1, ceiling, led).band
        return lair, Contents(tuned(bestiary, band, might, len(band), 0, ceiling))

    def flaw(option: tuple[Lair, Contents]) -> float:
        if not (band := option[1].band):
            return inf
        same = {breed.entry.id for breed in band} == kinds
        return (
            abs(log(sum(breed.might for breed in band) / might))
            + _SAMENESS * same
            + _HEADS * abs(log(len(band) / len(old)))
        )

    best = min(map(rolled, lairs), key=flaw)
    if not best[1].band:
        raise Refusal("No other monsters of that strength would fit in this room.")
    return best


def _might(bestiary: Bestiary, monster: Monster) -> float:
    """With any notches that stocking has given it."""
    kind = bestiary.placed(monster)
    overrides = monster.profile(kind.entry.rules, "monster").overrides
    ladder = bestiary.ladder(bestiary.breed(kind.entry))
    return next((rung for rung in ladder if dict(rung.overrides) == overrides), kind).might


def _another_trap(dungeon: Dungeon, trap: Trap, random: Random) -> Entry:
    game = catalogue(dungeon)
    old = game.entry(trap, "trap")
    grade = _GRADES.intersection(old.like)
    alike = [k for k in game.library.of("trap") if k != old and grade.intersection(k.like)]
    return random.choice(alike or [old])


def _written(dungeon: Dungeon, room_id: int, seed: int, *, read_aloud: bool) -> Dungeon:
    """Without `read_aloud`, only its new traps and its generated notes get words."""
    level, room = room_by_id(dungeon, room_id)
    teller, origin = teller_for(dungeon, _theme(dungeon), seed, level), dungeon.origin
    notes = room.notes if origin.is_own(room.notes) else ""
    blank = dungeon.with_level(level.changed(put=[room.but(read_aloud="", notes=notes)]))
    told = with_text(blank, room_id, teller, purpose_of(teller.theme, level, room))
    level, new = room_by_id(told, room_id)
    if not read_aloud:
        new = new.but(read_aloud=room.read_aloud, notes=room.notes and new.notes)
        told = told.with_level(level.changed(put=[new]))
    written = set(all_prose(told)) - set(all_prose(dungeon))
    return told.model_copy(update={"origin": origin.with_texts(written)})
