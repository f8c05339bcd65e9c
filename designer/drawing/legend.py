"""The signs that a level uses, for the key beside a printed map."""

from typing import cast

from designer.content.props import prop_kind
from designer.drawing import symbols
from designer.drawing.events.lines import line_sign
from designer.drawing.figures.appearance import appearance
from designer.drawing.look import Look
from designer.drawing.scene import Item, placed
from designer.drawing.terrain.swatches import terrain_signs
from designer.drawing.things import thing_symbol
from designer.drawing.tokens import Token, badge_signs, token_symbol
from designer.model.events import Event
from designer.model.grid import Edge
from designer.model.level import Level
from designer.model.placed import Placed
from designer.model.terrain import SEE_THROUGH
from designer.model.things import Chest, Door, Entrance, Monster, Prop, Stairs, Thing, Trap
from designer.text import capitalised

_ORDER = (Entrance, Door, Stairs, Trap, Chest, Event, Prop, Monster)


def legend(level: Level, look: Look) -> dict[str, list[Item]]:
    """Each sign by name. They are about the origin, and fit one square."""
    signs: dict[str, list[Item]] = {}
    for kind in _ORDER:
        for thing in level.all(kind):
            for name, sample in _samples(thing, look):
                signs.setdefault(name, sample)
    theme = look.theme
    for monster in level.all(Monster):
        signs |= badge_signs(look.token(monster), theme)
    if any(event.when != "talk" and any(event.links()) for event in level.all(Event)):
        signs["Cause and effect"] = line_sign(theme)
    walls = {wall for _, wall in level.walls()}
    signs |= {w.capitalize(): symbols.wall_symbol(w, theme) for w in SEE_THROUGH if w in walls}
    signs |= terrain_signs(level, theme)
    if any(getattr(thing, "hidden", False) for thing in level.things()):
        signs["Hidden"] = symbols.hidden_symbol((1, 1), theme)
    return signs


def _samples(thing: Placed, look: Look) -> list[tuple[str, list[Item]]]:
    def like(**changes: object) -> list[Item]:
        sample = cast(Thing, thing.model_copy(update=changes))
        shrink = 1 / max(sample.box.width, sample.box.height)
        return [placed(thing_symbol(sample, look), (0, 0), shrink)]

    match thing:
        case Door(one_way=one_way):
            door = thing = thing.over([Edge(0, 0, "north")]).but(one_way=False, reversed=False)
            kind = door.but(style="plain") if door.style == "arch" and door.locked else door
            name = f"Locked {kind.noun}" if door.locked else kind.noun.capitalize()
            plain = like(trapped=False, sealed=False, locked=door.locked and not door.secret)
            samples = [("Secret door" if door.secret else name, plain)]
            samples += [("Trapped door", like(sealed=False))] * door.trapped
            samples += [("Sealed: an event opens it", like(trapped=False))] * door.sealed
            return samples + [("One way only", symbols.one_way_sign(look.theme))] * one_way
        case Chest():
            name = "Trapped chest" if thing.trapped else "Locked chest" if thing.locked else "Chest"
            return [(name, like(locked=thing.locked and not thing.trapped))]
        case Stairs(style="straight"):
            return [("Stairs (narrow end down)", like(size=(1, 1), way="down", facing="east"))]
        case Stairs():
            return [(thing.noun.capitalize(), like(size=(1, 1), facing="south"))]
        case Trap():
            return [("Pit" if thing.pit else "Trap", like(ledge=None))]
        case Event():
            prop = _samples(Prop.of(thing), look) if thing.prop else []
            return [("Event", symbols.event_sign(look.theme)), *prop]
        case Prop():
            if thing.picture not in look.pictures:
                # One that is stretched far would shrink to a sliver.
                usual = {"size": prop_kind(thing.kind).size, "facing": "south"}
                sign = like(nudge=(0, 0), **(usual if max(thing.size) > 3 else {}))
                return [(capitalised(thing.kind_name), sign)]
            # Its kind says nothing of its picture, and the players' copy has no name.
            return [(thing.title, like(nudge=(0, 0)))] if thing.name.strip() else []
        case Monster():
            entry = look.catalogue.entry(thing, "monster")
            token = Token(appearance(entry, look.pictures), peace="neutral" * thing.is_character)
            tame = thing.is_character and not entry.harmless
            return [(entry.name + " (at peace)" * tame, token_symbol(token, look.theme))]
    return [("Entrance", like())]
