"""Excel workbooks, as spreadsheets and other programs write them."""

import zipfile

import openpyxl
import pytest

from guesslab import GuesslabError
from guesslab._corpus.cleaning import clean_files
from guesslab._corpus.config import CleaningOptions

COUNTS = {"cloud": 7, "river": 120, "stone": 45}
ROWS = [list(row) for row in COUNTS.items()]


@pytest.fixture
def clean(tmp_path):
    def run(sheets, edits=(), **options):
        """A sheet whose name is in lower case is hidden. Each edit replaces bytes in the workbook's XML."""
        workbook = openpyxl.Workbook()
        workbook.remove(workbook.active)
        for name, rows in sheets.items():
            sheet = workbook.active = workbook.create_sheet(name)
            sheet.sheet_state = "hidden" if name.islower() else "visible"
            for row in rows:
                sheet.append(row)
        workbook.save(tmp_path / "plain.xlsx")
        with zipfile.ZipFile(tmp_path / "plain.xlsx") as plain, zipfile.ZipFile(tmp_path / "a.xlsx", "w") as edited:
            parts = {part: plain.read(part) for part in plain.namelist()}
            for old, new in edits:
                assert any(old in content for content in parts.values())
                parts = {part: content.replace(old, new) for part, content in parts.items()}
            for part, content in parts.items():
                edited.writestr(part, content)
        return clean_files([tmp_path / "a.xlsx"], CleaningOptions(**options))

    return run


@pytest.mark.parametrize(
    ("rows", "counts"),
    [
        ([["My words"], [], ["Word", "Count", "Note"], *([*row, "a, 2,\n3, b"] for row in ROWS)], COUNTS),
        ([["żółw"], [True], ["null"]], {"null": 1, "true": 1, "żółw": 1}),
        ([["river", 1.234], ["stone", 2]], {"river": 1234, "stone": 2000}),
        ([["river", 0.00000001234], ["stone", 0.000000000005]], {"river": 12340, "stone": 5}),
    ],
)
def test_a_sheet_is_a_table(clean, rows, counts):
    assert clean({"A": rows}).counts == counts


def test_a_number_that_is_typed_as_text_may_group_thousands(clean):
    sheets = {"A": [["river", "2.500"], ["stone", 310]]}
    assert clean(sheets).counts == {"river": 2500, "stone": 310}
    assert "`decimal" in clean(sheets).warnings[0]
    assert clean(sheets, decimal=".").counts == {"river": 25, "stone": 3100}


def test_the_first_visible_sheet_is_read_and_the_others_are_named(clean):
    sheets = {"lookup": [["secret"]], "Words": ROWS, "Other": [["elsewhere"]]}
    found = clean(sheets)
    assert found.counts == COUNTS
    assert "not 'lookup' and 'Other'; `sheet`" in found.warnings[0]
    found = clean(sheets, sheet="lookup")
    assert (found.counts, found.warnings) == ({"secret": 1}, [])
    with pytest.raises(GuesslabError, match="no sheet 'Wrods', only 'lookup', 'Words' and 'Other'"):
        clean(sheets, sheet="Wrods")


@pytest.mark.parametrize("cover", [[], [["Made in 2024 by us"]]])
def test_an_error_on_a_cover_sheet_names_the_others(clean, cover):
    with pytest.raises(GuesslabError, match="not 'Words'; `sheet`"):
        clean({"Cover": cover, "Words": ROWS})


def test_formulas_with_no_stored_value_are_named(clean):
    rows = [[word, "=1+2"] for word in COUNTS]
    assert "formulas with no stored value" in clean({"A": rows}).warnings[0]
    with pytest.raises(GuesslabError, match=r"the count of 'cloud'.*formulas with no stored value"):
        clean({"A": [["word", "count"], *rows]})
    found = clean({"A": [["word", "count"], *rows]}, [(b"<f>1+2</f><v />", b"<f>1+2</f><v>3</v>")])
    assert (set(found.counts.values()), found.warnings) == ({3}, [])


def test_styles_that_break_the_standard_do_not_matter(clean):
    assert clean({"A": ROWS}, [(b'family val="2"', b'family val="34"'), (b"gray125", b"odd")]).counts == COUNTS


@pytest.mark.parametrize(("row", "column"), [(b"2000000000", b"B"), (b"1048576", b"XFD")])
def test_a_cell_far_away_is_refused(clean, row, column):
    edits = [(b'r="3"', b'r="%b"' % row), (b'"A3"', b'"A%b"' % row), (b'"B3"', b'"%b%b"' % (column, row))]
    with pytest.raises(GuesslabError, match="is not an Excel workbook that can be read"):
        clean({"A": ROWS}, edits)


def test_text_is_no_workbook_and_has_no_sheets(tmp_path):
    for name, options, cause in ("a.xlsx", {}, "is not an Excel workbook"), ("a.txt", {"sheet": "A"}, "`sheet` is set"):
        (tmp_path / name).write_text("river\nstone\n")
        with pytest.raises(GuesslabError, match=cause):
            clean_files([tmp_path / name], CleaningOptions(**options))
