"""Where each of a chapter's blocks and figures goes."""

import re
from typing import Any, NamedTuple

from guesslab._report.figures import Picture
from guesslab._study.chapter import Block, Chapter, Heading, Paragraph, Table
from guesslab._study.tables import Tables


class Part(NamedTuple):
    name: str
    title: str
    headline: Paragraph
    game: str
    blocks: list[Block | Picture]
    folded: list[Picture]
    tables: list[str]  # the names of all that it publishes

    @property
    def contents(self) -> list[tuple[int, str]]:
        """The headings, by their places among the blocks."""
        return [(place, block.text) for place, block in enumerate(self.blocks) if isinstance(block, Heading)]


def lay_out(name: str, chapter: Chapter, tables: Tables, settings: dict[str, Any], figures: list[Picture]) -> Part:
    """A figure is shown where a finding asks for it. If none does, the first key figure of each kind is."""
    results = chapter.results(tables, settings)
    owned = re.compile(rf"{name}([_-]|$)").match
    own = {figure.name: figure for figure in figures if owned(figure.name)}

    def linked(text: str | Paragraph) -> Paragraph:
        finding = Paragraph(text) if isinstance(text, str) else text
        return finding._replace(figure=next(filter(re.compile(finding.figure).fullmatch, own), ""))

    waiting = dict(own)
    blocks: list[Block | Picture] = []
    for block in chapter.body(results):
        if isinstance(block, str | Paragraph):
            finding = linked(block)
            if finding.shown and finding.figure in waiting:
                blocks += [Paragraph(finding.text), waiting.pop(finding.figure)]
            elif finding.text:
                blocks.append(finding)
        elif not isinstance(block, Table) or len(block.rows):
            blocks.append(block)
    if len(waiting) == len(own):
        kinds = {figure.title: figure for figure in reversed(own.values()) if figure.key}
        blocks += [waiting.pop(figure.name) for figure in own.values() if kinds.get(figure.title) is figure]
    headline = linked(chapter.headline(results))
    if not headline.figure:
        headline = headline._replace(figure=next((block.name for block in blocks if isinstance(block, Picture)), ""))
    return Part(name, chapter.title, headline, chapter.game, blocks, [*waiting.values()], [*filter(owned, tables)])
