"""Ready-made characters, who work as soon as they are placed."""

from typing import NamedTuple

from designer.content.library import Library
from designer.editing.things import add
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry, Profile
from designer.model.events import Condition, Event, Result
from designer.model.grid import Square
from designer.model.things import NO_TREASURE, Attitude, Monster

_TOLL, _PRICE = 10, 20


class ReadyCharacter(NamedTuple):
    name: str
    about: str
    kind: str
    """A library entry, by id. Empty for the game's most ordinary monster."""
    attitude: Attitude
    want: str
    says: str

    def entry(self, library: Library) -> Entry:
        entry = library.get("monster", self.kind) or library.get("monster", "")
        assert entry
        return entry

    def draft(self, entry: Entry, at: Square) -> Monster:
        """One who is called what its kind is needs no name of its own, and so is numbered."""
        name = "" if self.name == entry.name else self.name
        figure = Monster(id=1, at=at, size=entry.size, name=name, attitude=self.attitude)
        figure = figure.but(want=self.want, says=self.says)
        figure = figure.but(treasure=NO_TREASURE) if entry.harmless else figure
        return figure.with_profile(entry.rules, "monster", Profile(entry=entry.id))


MERCHANT = ReadyCharacter(
    "Merchant",
    f"Sells a cure for {_PRICE} gold",
    "merchant",
    "neutral",
    "to make one sale before supper",
    "Customers! Down here! Come and look.",
)
TOLLKEEPER = ReadyCharacter(
    "Tollkeeper",
    f"Takes {_TOLL} gold, or fights",
    "",
    "parley",
    "to be paid",
    "Halt! It costs gold to come this way.",
)
READY_CHARACTERS = (
    ReadyCharacter(
        "Prisoner",
        "Once freed, follows the party",
        "villager",
        "captive",
        "to see daylight again",
        "Over here! Please get me out.\nI will keep well back, I promise.",
    ),
    ReadyCharacter(
        "Lost child",
        "Comes along if asked",
        "child",
        "friendly",
        "to get home for supper",
        "I was not crying. It is just dusty.\nIs it much further?",
    ),
    ReadyCharacter(
        "Guide",
        "Gives advice, and comes along",
        "sage",
        "friendly",
        "company on the way",
        "I know these halls. Stay close to me.\nNever trust a floor that looks too clean.",
    ),
    MERCHANT,
    TOLLKEEPER,
    ReadyCharacter("Villager", "You decide what they say", "villager", "neutral", "", ""),
)


def wares(library: Library) -> Entry | None:
    """What a new merchant sells."""
    items = list(library.of("item"))
    return next((item for item in items if "healing" in item.like), next(iter(items), None))


def add_character(
    dungeon: Dungeon, level_id: int, ready: ReadyCharacter, draft: Monster, ware: Entry | None
) -> tuple[Dungeon, Monster]:
    """With its offer, if it makes one. The dungeon must carry the entries of its kind and ware."""
    dungeon, figure = add(dungeon, level_id, draft)
    if ready is TOLLKEEPER:
        peace = Result(do="side", target=figure.id, side="neutral")
        offer = _offer(figure, "toll", "Pay the toll", _TOLL, peace)
        offer = offer.but(success_text="That will do. On you go.")
    elif ready is MERCHANT and ware:
        offer = _offer(figure, "sale", f"Buy: {ware.name}", _PRICE, Result(do="give", item=ware.id))
        offer = offer.but(success_text="A fine choice! No refunds.")
    else:
        return dungeon, figure
    return add(dungeon, level_id, offer)[0], figure


def _offer(seller: Monster, name: str, action: str, price: int, result: Result) -> Event:
    return Event(
        id=1,
        at=seller.at,
        name=name,
        when="talk",
        subject=seller.id,
        action=action,
        only_if=(Condition(kind="gold", gold=price),),
        unmet_text="That is not enough. Come back with a heavier purse.",
        success=(Result(do="take", gold=price), result),
    )
