"""The one action of a go: which are open to a figure, and carrying each out."""

from collections.abc import Iterator
from dataclasses import replace

from designer.engine.bearing import borne_by
from designer.engine.decisions import Choice, Option, Play, Target
from designer.engine.events import Did
from designer.engine.fray.go import known_foes
from designer.engine.fray.legwork import land
from designer.engine.lines import Roll
from designer.engine.looting import loot
from designer.engine.standing import has_room
from designer.engine.tiles import NOWHERE, Tile, distance, footprint
from designer.engine.trouble import rouse, watch
from designer.rulesets.fudge import hazards, pits
from designer.rulesets.fudge.blows import attack, attack_odds
from designer.rulesets.fudge.casting import (
    CAST,
    READ,
    READING_ROUNDS,
    STUDY,
    STUDY_ROUNDS,
    aims,
    cast,
    in_mind,
    memorise,
    scrolls,
)
from designer.rulesets.fudge.events import Chosen
from designer.rulesets.fudge.figures import AFRAID, DYING, Crawler, CrawlTable, numbers
from designer.rulesets.fudge.grimoire import PAGES
from designer.rulesets.fudge.ladder import GREAT, RUNG
from designer.rulesets.fudge.light import blind, has_fire
from designer.rulesets.fudge.rolls import LUCK, check, lasting, odds
from designer.rulesets.fudge.sensing import is_nearby

ATTACK, BURN, CAUTERISE, TEND, STEAL = "attack", "burn", "cauterise", "tend", "steal"
TURN, HIDE, DROP, CLING = Choice("turn"), Choice("hide"), Choice("drop"), Choice("cling")


def attacks(table: CrawlTable, figure: Crawler, foes: list[Crawler]) -> Iterator[Choice]:
    """The amount is the weapon's place among its arms. Nobody shoots with a foe at their throat."""
    if figure.aloft and "drops" in figure.gifts:
        return
    beside = [foe for foe in table.foes_beside(figure) if foe.aloft == figure.aloft and foe in foes]
    pressed = any(not (foe.helpless or foe.asleep or foe.aloof) for foe in beside)
    for place, arm in enumerate(figure.arms):
        if not arm.missile:
            yield from (Choice(ATTACK, foe.id, place) for foe in beside)
        elif not pressed and figure.shots.get(arm.kind, 1):
            view = table.view(figure.tile) if figure.side else table.sight(figure)
            for foe in foes:
                if not view.isdisjoint(foe.tiles) and not blind(table, figure, foe.tile):
                    yield Choice(ATTACK, foe.id, place)


def undead_near(table: CrawlTable, cleric: Crawler) -> list[Crawler]:
    """Those that it could try to turn now."""
    if "cleric" not in cleric.gifts or cleric.has_turned:
        return []
    undead = (foe for foe in known_foes(table, cleric) if "undead" in foe.gifts)
    return [foe for foe in undead if is_nearby(table, cleric, foe.tile)]


def prey(table: CrawlTable, monster: Crawler) -> dict[int, Tile]:
    """Whom a monster overhead could drop on, and where it would land."""
    if not (monster.aloft and "drops" in monster.gifts):
        return {}
    foes = (foe for foe in known_foes(table, monster) if not (foe.helpless or foe.aloft))
    near = (foe for foe in foes if distance(monster.tile, foe.tile) <= monster.pace + 1)
    return {foe.id: tile for foe in near if (tile := _landing(table, monster, foe))}


def _landing(table: CrawlTable, monster: Crawler, foe: Crawler) -> Tile:
    ring = table.board.ring(foe.tiles, table.gates)
    if not ring.isdisjoint(monster.tiles):
        return monster.tile
    for tile in sorted(
        ring & table.view(monster.tile), key=lambda t: (distance(t, monster.tile), t)
    ):
        clear = table.board.trap_at.keys().isdisjoint(footprint(tile, monster.size))
        if clear and has_room(table, tile, monster.size, monster):
            return tile
    return NOWHERE


def offered(table: CrawlTable, figure: Crawler) -> Iterator[Option]:
    """The frightened can only run."""
    if AFRAID in figure.effects:
        return
    foes = known_foes(table, figure)
    for choice in attacks(table, figure, foes):
        foe, arm = table.figures[choice.target], figure.arms[choice.amount]
        armed = any(other.kind and not other.missile for other in figure.arms)
        if arm.kind or not armed:
            label = f"{'Shoot' if arm.missile else 'Attack'} {foe.name}"
            label += f" ({arm.name})" if figure.is_hero else ""
            yield Option(choice, label, "figure", foe.tiles, attack_odds(table, figure, foe, arm))
    yield from _pounces(table, figure)
    if figure.is_hero:
        yield from aid(table, figure)
        yield from _crafts(table, figure, foes)
    yield from _magic(table, figure)


def _pounces(table: CrawlTable, figure: Crawler) -> Iterator[Option]:
    if victims := prey(table, figure):
        yield Option(DROP, "Drop on somebody at random")
    for foe in map(table.figures.__getitem__, victims):
        chance = attack_odds(table, figure, foe, figure.arms[0])
        yield Option(Choice(DROP.verb, foe.id), f"Drop on {foe.name}", "figure", foe.tiles, chance)
    if "drops" in figure.gifts and not figure.aloft:
        yield Option(CLING, "Climb out of reach")


def aid(table: CrawlTable, hero: Crawler) -> Iterator[Option]:
    """What a hero can do about slime, bleeding and pits, the most pressing first."""
    friends = [hero, *borne_by(table, hero), *table.friends_beside(hero)]
    jobs = [(CAUTERISE, "Burn the slime off", f) for f in friends if f.slimed]
    slimes = (foe for foe in table.foes_beside(hero) if "slime" in foe.gifts and foe.in_sight)
    jobs += [(BURN, "Set fire to", slime) for slime in slimes]
    jobs = jobs if has_fire(table) else []
    jobs += [(TEND, "Tend", friend) for friend in friends if DYING in friend.effects]
    for verb, words, whom in jobs:
        target: Target = "figure" if whom.tiles else "none"
        yield Option(Choice(verb, whom.id), f"{words} {whom.name}", target, whom.tiles)
    for pit in table.traps.values():
        if pits.is_below(table, hero, pit):
            chance = pits.climbing_odds(table, hero, pit)
            yield Option(Choice(pits.CLIMB, pit.id), "Climb out of the pit", odds=chance)


def _crafts(table: CrawlTable, hero: Crawler, foes: list[Crawler]) -> Iterator[Option]:
    if undead_near(table, hero):
        yield Option(TURN, "Turn the undead", odds=odds(table, hero, LUCK, GREAT, "to turn them"))
    if "thief" not in hero.gifts:
        return
    needed, beside = RUNG[numbers(table).stealth], table.foes_beside(hero)
    if not (beside or hero.hidden):
        chance = odds(table, hero, "hide_in_shadows", needed, "to hide")
        yield Option(HIDE, "Hide in shadows", odds=chance)
    for foe in beside:
        if foe in foes and (foe.asleep or hero.hidden) and not foe.robbed:
            chance = odds(table, hero, "pick_pockets", needed, "to rob it")
            label = f"Pick the pockets of {foe.name}"
            yield Option(Choice(STEAL, foe.id), label, "figure", foe.tiles, chance)


def _magic(table: CrawlTable, figure: Crawler) -> Iterator[Option]:
    ready = in_mind(table, figure)
    for spell in scrolls(table, figure):
        if figure.task == READ + spell:
            ready.append(spell)
        elif spell not in ready:
            label = f"Start on the scroll of {PAGES[spell].name} ({READING_ROUNDS} rounds)"
            yield Option(Choice(READ + spell), label)
    for spell in ready:
        yield from aims(table, figure, spell)
    for spell in () if figure.memorised else figure.book:
        done = figure.task_rounds if figure.task == STUDY + spell else 0
        label = f"Memorise {PAGES[spell].name} (round {done + 1} of {STUDY_ROUNDS})"
        yield Option(Choice(STUDY + spell), label)


def act(table: CrawlTable, figure: Crawler, choice: Choice) -> Play[None]:
    verb, target, amount = choice
    spell, begun = verb.partition(":")[2], figure.task
    figure.task = ""
    if verb == ATTACK:
        attack(table, figure, table.figures[target], figure.arms[amount])
    elif verb.startswith(CAST):
        yield from cast(table, figure, spell, target, read=begun == READ + spell)
    elif spell:
        _pore_over(table, figure, verb, figure.task_rounds + 1 if begun == verb else 1)
    elif verb == DROP.verb:
        yield from _drop(table, figure, target)
    elif verb == STEAL:
        yield from _steal(table, figure, table.figures[target])
    elif verb == pits.CLIMB:
        yield from pits.climb(table, figure, figure, table.traps[target])
    else:
        _do(table, figure, choice)
    if figure.lurking and verb not in (HIDE.verb, STEAL):
        come_out(table, figure)


def _do(table: CrawlTable, figure: Crawler, choice: Choice) -> None:
    if choice == TURN:
        _turn_undead(table, figure)
    elif choice == HIDE:
        needed = RUNG[numbers(table).stealth]
        figure.hidden = figure.lurking = check(table, figure, "hide_in_shadows", needed, "")
    elif choice == CLING:
        figure.aloft = True
        table.tell(Did(figure.id, "climbs out of reach", private=figure.unseen))
    else:
        deed = {BURN: hazards.burn, CAUTERISE: hazards.cauterise, TEND: tend}[choice.verb]
        deed(table, figure, table.figures[choice.target])


def tend(table: CrawlTable, hero: Crawler, friend: Crawler) -> None:
    del friend.effects[DYING]
    table.tell(Did(hero.id, "binds the wounds of", friend.id, "Out of danger, but helpless"))


def come_out(table: CrawlTable, thief: Crawler) -> None:
    thief.lurking, thief.hidden = False, "invisibility" in thief.effects
    watch(table)


def _pore_over(table: CrawlTable, hero: Crawler, verb: str, rounds: int) -> None:
    spell = verb.partition(":")[2]
    if verb.startswith(STUDY) and rounds == STUDY_ROUNDS:
        memorise(table, hero, spell)
        return
    hero.task, hero.task_rounds = verb, rounds
    deed = "studies" if verb.startswith(STUDY) else "begins to read the scroll of"
    table.tell(Did(hero.id, f"{deed} {PAGES[spell].name}"))


def _turn_undead(table: CrawlTable, cleric: Crawler) -> None:
    """FU-17, FU-R14."""
    undead, cleric.has_turned = undead_near(table, cleric), True
    if check(table, cleric, LUCK, GREAT, "to turn the undead"):
        until = lasting(table, cleric, "the turning")
        for foe in undead:
            rouse(table, foe, cleric.tile)
            foe.effects[AFRAID] = until
            table.tell(Did(foe.id, "is turned, and flees"))


def _drop(table: CrawlTable, monster: Crawler, target: int) -> Play[None]:
    """FU-52. With no target, a die picks one."""
    victims = prey(table, monster)
    if not target:
        target = next(iter(victims))
        if len(victims) > 1:
            face = table.dice.roll(2 * len(victims), monster, "to choose its prey")
            target = list(victims)[(face - 1) // 2]
            table.tell(Chosen(monster.id, Roll((face,), 0, monster.side, 2 * len(victims)), target))
    monster.aloft = False
    if victims[target] != monster.tile:
        yield from land(table, monster, victims[target])
    watch(table)
    table.tell(Did(monster.id, "drops on", target))
    if monster.tiles:
        attack(table, monster, table.figures[target], monster.arms[0])


def _steal(table: CrawlTable, thief: Crawler, foe: Crawler) -> Play[None]:
    if not check(table, thief, "pick_pockets", RUNG[numbers(table).stealth], f"on {foe.name}"):
        rouse(table, foe, thief.tile)
        come_out(table, thief)
        return
    foe.robbed = True
    if hoard := table.recruit(foe.id).hoard:
        table.hoards[foe.id] = replace(hoard, is_body=True)
        yield from loot(table, thief, table.hoards[foe.id])
    else:
        table.tell(Did(thief.id, "finds nothing on", foe.id))
