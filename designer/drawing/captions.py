"""What an event will do, in the words that the inspector and the room key share."""

from designer.model.events import Event
from designer.rulebook.catalogue import Catalogue


def event_words(catalogue: Catalogue, event: Event, *, quoted: bool = False) -> str:
    return f"{event.when}: {', '.join(result.do for result in event.results)}."
