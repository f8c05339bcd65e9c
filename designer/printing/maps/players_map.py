"""The map to hand across the table, drawn from a dungeon that never had the secrets."""

from designer.printing.layout.booklet import Booklet, Bookmark
from designer.printing.maps.level_map import lay_out_handout


def lay_out_players_map(booklet: Booklet) -> None:
    first, view = len(booklet.pages), booklet.for_players()
    for level in view.levels:
        lay_out_handout(view, level, "Players’ map")
    pages = booklet.pages[first:]
    for page in pages:
        # A level and its sheets, without the “Map” that would stand between them.
        kept = (mark for mark in page.bookmarks if mark.depth != 1)
        page.bookmarks = [mark._replace(depth=max(1, mark.depth)) for mark in kept]
    if pages:
        pages[0].bookmarks.insert(0, Bookmark("Players’ Map", 0, 0))
    else:
        booklet.warn("The players’ map was left out, since they know of no room to print.")
    booklet.y = booklet.bottom
