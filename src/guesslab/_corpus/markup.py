"""The text of HTML and Markdown, and the refusal of markup whose text we cannot tell."""

import re
from html.parser import HTMLParser

from guesslab._base.errors import GuesslabError

_MARKDOWN = (".md", ".markdown", ".qmd", ".rmd")
_HTML_START = re.compile(r"\s*(<\?xml[^>]*>\s*|<!--.*?-->\s*)*+<(!doctype\s+html|html|head|body)[\s>]", re.I | re.S)
_LATEX = re.compile(r"^[ \t]*\\(documentclass|usepackage|begin|chapter|(sub)*section)\*?[\[{]", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\A---\n\w[\w-]*:.*?\n---\n", re.DOTALL)
_ADDRESS = re.compile(r"\b(https?://|www\.)[!-~]+")
_UNSEEN = {"script", "style", "template", "title"}
_WITHIN_WORDS = re.compile(
    r"a|abbr|b|bdi|bdo|big|cite|code|del|dfn|em|font|i|ins|kbd|mark|nobr|s|samp|small|span|strike|strong|tt|u|var|wbr"
)
# Control characters stand for the tags that end words. To `re` they are white space.
_CELL, _ROW, _LINE, _PARAGRAPH = "\x1c\x1d\x1e\x1f"
_BREAKS = {"td": _CELL, "th": _CELL, "tr": _ROW, "br": _LINE, "li": _LINE, "dt": _LINE, "option": _LINE}
_BREAKS |= dict.fromkeys(("img", "q", "sub", "sup"), " ")


def is_markup(start: str, suffix: str) -> bool:
    return suffix in (".html", ".htm", ".xhtml", *_MARKDOWN) or bool(_HTML_START.match(start))


def refuse_other_markup(start: str, suffix: str, format: str) -> None:
    if start.startswith("{\\rtf"):
        raise GuesslabError("is an RTF document. Save it as plain text")
    is_latex = suffix == ".tex" or _LATEX.search(start)
    if format != "prose" and (is_latex or suffix == ".xml" or start.lstrip().startswith("<?xml")):
        raise GuesslabError(
            f"is {'LaTeX, whose commands' if is_latex else 'XML, whose tags'} would count as words. Convert it to "
            f"plain text{', as pandoc does' if is_latex else ''}, or set `format: prose` to read it as it is"
        )


def visible_text(source: str, suffix: str) -> str:
    """A table has tabs between its cells, and a heading is a `#` comment, which only prose takes words from."""
    if suffix in _MARKDOWN:
        from markdown_it import MarkdownIt

        source = MarkdownIt("js-default", {"html": True}).render(_FRONT_MATTER.sub("", source))
    page = _Page()
    try:
        page.feed(f"{source}<p>")  # in place of close(), which can take hours over tags that never end
    except AssertionError as error:  # the parser's one kind of error
        raise GuesslabError(f"is not HTML that can be read ({error})") from None
    if unended := f"<{page.unseen}>" if page.unseen else page.rawdata[:30]:
        raise GuesslabError(f"its HTML has {unended!r}, which never ends; close it or remove it")
    return _ADDRESS.sub("", re.sub(r"\s{2,}|[\x1c-\x1f]", _gap, "".join(page.parts)))


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.unseen = ""  # the open element that shows no text

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _UNSEEN:
            self.unseen = self.unseen or tag
        elif not _WITHIN_WORDS.fullmatch(tag):
            self.handle_data(_BREAKS.get(tag, _PARAGRAPH) + ("# " if re.fullmatch(r"h\d", tag) else ""))

    def handle_endtag(self, tag: str) -> None:
        if tag == self.unseen:
            self.unseen = ""
        elif not _WITHIN_WORDS.fullmatch(tag):
            self.handle_data(" " if tag in _BREAKS else _PARAGRAPH)

    def handle_data(self, data: str) -> None:
        if not self.unseen:
            self.parts.append(data)


def _gap(found: re.Match[str]) -> str:
    """What a run of white space and tags comes to."""
    gap = found[0]
    if _CELL in gap:
        _, new_row, cells = gap.rpartition(_ROW)
        return "\n" * len(new_row) + "\t" * (cells.count(_CELL) - len(new_row))
    return "\n\n" if _PARAGRAPH in gap or gap.count(_LINE) > 1 else "\n" if _LINE in gap or _ROW in gap else gap
