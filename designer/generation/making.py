"""The last step for the window and the command line alike: playing it through, and the words."""

from collections.abc import Callable, Generator
from contextlib import closing
from typing import NamedTuple

from designer.analysis.simulate.workers import Workers
from designer.generation.adventure import Recipe
from designer.generation.draft import Draft
from designer.generation.drawn_maps import add_story
from designer.generation.proposal import Proposal
from designer.generation.stocking import Order, Stocked, stocking
from designer.model.dungeon import Dungeon


class Made(NamedTuple):
    dungeon: Dungeon
    stocked: Stocked
    report: str


Making = Generator[float | Made, None, None]
"""Short steps that tell how far it has got, and last the result. Close it to cancel."""


def making_adventure(wanted: Recipe | Proposal, workers: Workers) -> Making:
    """A recipe gives just what its preview would, whether or not anybody looks at that."""
    proposal = wanted if isinstance(wanted, Proposal) else Proposal(wanted)
    yield from _making(proposal.order, proposal.draft, workers)


def stocking_map(order: Order, story: bool, workers: Workers) -> Making:
    draft = add_story(order) if story else None
    yield from _making(draft.order if draft else order, draft, workers)


def result_of(making: Making, progress: Callable[[float], object] | None = None) -> Made:
    for news in making:
        if isinstance(news, Made):
            return news
        if progress:
            progress(news)
    raise AssertionError("making always ends with its result")


def _making(order: Order, draft: Draft | None, workers: Workers) -> Making:
    with closing(stocking(order, workers)) as steps:
        for news in steps:
            if not isinstance(news, Stocked):
                yield news
            elif draft:
                remarks = (each for each in draft.remarks if each not in news.remarks)
                report = " ".join((*remarks, news.report))
                yield Made(draft.finished(news.dungeon).dungeon, news, report)
            else:
                yield Made(news.dungeon, news, news.report)
