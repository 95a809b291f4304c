"""One sheet of an Excel workbook, as the text that a spreadsheet would save with tabs."""

import csv
import io
import re
import zlib
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

from guesslab._base import limits
from guesslab._base.errors import GuesslabError
from guesslab._base.wording import listed

# calamine gives such a cell as an empty one. A formula whose value is the empty text has the type `str`.
_UNCALCULATED = re.compile(rb'<c(?![^<>]*t="str")[^<>]*>\s*<f[^<>]*(/>|>[^<]*</f>)\s*(<v ?/>|<v></v>)?\s*</c>')


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() == ".xlsx"


def read_sheet(file: IO[bytes], name: str | None, advice: str) -> tuple[str, list[str]]:
    """The named one or the first that is visible, and remarks on what it leaves out."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        remarks = _formula_remarks(file)
        file.seek(0)
        with CalamineWorkbook.from_filelike(file) as book:
            sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            visible = (sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible)
            chosen = name or next(visible, "")
            others = [f"'{sheet.name}'" for sheet in sheets if sheet.name != chosen]
            if len(others) == len(sheets):
                raise GuesslabError(f"has no {f'sheet {name!r}' if name else 'visible sheet'}, only {listed(others)}")
            cells = book.get_sheet_by_name(chosen, load_merged_cells=False)
    except (CalamineError, BadZipFile, zlib.error, EOFError, RuntimeError) as error:  # the last for a password
        raise GuesslabError(f"is not an Excel workbook that can be read ({error})") from None
    if cells.total_height * (cells.total_width + 1) > limits.WHOLE_CHARACTERS // 10:
        raise GuesslabError(f"its sheet '{chosen}' spans over the limit of {limits.WHOLE_CHARACTERS // 10:,} cells")
    if others and not name:
        remarks.append(f"only its sheet '{chosen}' was read, not {listed(others, 20)}; {advice}")
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for row in cells.to_python(skip_empty_area=False):
        writer.writerow(map(_as_text, row))
        if text.tell() > limits.WHOLE_CHARACTERS:  # cells may share one long text
            raise GuesslabError(f"its sheet '{chosen}' is over the limit of {limits.WHOLE_CHARACTERS:,} characters")
    return text.getvalue(), remarks


def _formula_remarks(file: IO[bytes]) -> list[str]:
    with ZipFile(file) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith(".xml")]
        if sum(part.file_size for part in parts) > 2 * limits.WHOLE_CHARACTERS:
            raise GuesslabError(f"is over the limit of {2 * limits.WHOLE_CHARACTERS:,} bytes once unpacked")
        if any(_UNCALCULATED.search(archive.read(part)) for part in parts if "worksheets/" in part.filename):
            return ["it has formulas with no stored value, which are read as empty; save it from a spreadsheet"]
    return []


def _as_text(cell: object) -> str:
    """A number has a fourth decimal in place of only three, since the text 1.234 may mean thousands."""
    if isinstance(cell, float):
        return re.sub(r"\.\d{3}$", r"\g<0>0", repr(cell).removesuffix(".0"))
    return str(cell)
