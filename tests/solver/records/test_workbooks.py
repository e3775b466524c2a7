"""What a workbook shows, hides and merges, in each of the three formats."""

import io
import re
import zipfile

import openpyxl
import pytest
import xlwt
from odf import opendocument, table, text

import manille
from manille.files.guidance import choices_of

SHEET = [["Troef", "Geklopt", "Wij", "Zij"], ["H", "ja", 44, 16], ["S", "", 14, 46]]


def as_xlsx(rows, hidden_row=None, hidden_column=None, merged=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([None if each == "" else each for each in row])
    if hidden_row:
        book.active.row_dimensions[hidden_row].hidden = True
    if hidden_column:
        book.active.column_dimensions[hidden_column].hidden = True
    for row, column in merged:
        book.active.merge_cells(None, row + 1, column + 1, row + 2, column + 1)
    book.save(file)
    return file.getvalue()


def as_xls(rows, hidden_row=None, hidden_column=None, merged=()):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Blad", cell_overwrite_ok=True)
    for row, cells in enumerate(rows):
        for column, value in enumerate(cells):
            if value == "#REF!":
                sheet.row(row).set_cell_error(column, value)
            elif (row, column) in merged:
                sheet.write_merge(row, row + 1, column, column, value)
            elif value != "":
                sheet.write(row, column, value)
    if hidden_row:
        sheet.row(hidden_row - 1).hidden = True
    if hidden_column:
        sheet.col("ABCD".index(hidden_column)).hidden = True
    book.save(file)
    return file.getvalue()


def as_ods(rows, hidden_row=None, hidden_column=None, merged=()):
    book, sheet, file = opendocument.OpenDocumentSpreadsheet(), table.Table(name="B"), io.BytesIO()
    for letter in "ABCD":
        sheet.addElement(
            table.TableColumn(visibility="collapse" if letter == hidden_column else "visible")
        )
    for row, cells in enumerate(rows):
        line = table.TableRow(visibility="filter" if row + 1 == hidden_row else "visible")
        for column, value in enumerate(cells):
            cell = table.TableCell(numberrowsspanned=1 + ((row, column) in merged))
            if str(value).startswith("="):
                cell.setAttribute("formula", f"of:{value}")
            elif value != "":
                cell.setAttribute("valuetype", "string")
                cell.addElement(text.P(text=str(value)))
            line.addElement(cell)
        sheet.addElement(line)
    book.spreadsheet.addElement(sheet)
    book.save(file)
    return file.getvalue()


def total(content, *options):
    told = {"columns": {}, "rows": {}}
    for name, value in options:
        told[name].update([value.rsplit("=", 1)])
    records = manille.read_records(io.BytesIO(content), **told)
    return manille.score_match(records, defaults={"variant": "manillen"}).total


def edited(content, part, pattern, replacement):
    source, file = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    with zipfile.ZipFile(file, "w") as book:
        for name in source.namelist():
            data, count = re.subn(pattern, replacement, source.read(name))
            assert count or name != part
            book.writestr(name, data if name == part else source.read(name))
    return file.getvalue()


FORMATS = pytest.mark.parametrize("save", [as_xlsx, as_xls, as_ods])


@FORMATS
@pytest.mark.parametrize(
    ("hidden", "named", "without"),
    [
        ({"hidden_row": 3}, "row 3 is hidden", (28, 0)),
        ({"hidden_column": "B"}, "'Geklopt'", (14, 16)),
    ],
)
def test_what_is_hidden_gets_a_question(save, hidden, named, without):
    assert total(save(SHEET)) == (28, 16)
    with pytest.raises(manille.AmbiguousError, match=named) as asked:
        total(content := save(SHEET, **hidden))
    assert [total(content, *each.options) for each in choices_of(asked.value)] == [
        without,
        (28, 16),
    ]


@FORMATS
@pytest.mark.parametrize("remark", ["mooi gespeeld", "3 mei"])
def test_a_deal_that_is_merged_over_two_rows_counts_once(save, remark):
    rows = [["Troef", "Wij", "Zij", "Nota"], ["H", 44, 16, "vlot"], ["", "", "", remark]]
    rows += [["S", 14, 46, ""], ["", "", "", "laat"]]
    merged = [(row, column) for row in (1, 3) for column in range(3)]
    assert total(save(rows, merged=merged)) == (14, 16)
    rows[2][3] = "Jan heeft geklopt"
    with pytest.raises(manille.AmbiguousError, match="N/S 28, E/W 16"):
        total(save(rows, merged=merged))


@FORMATS
def test_a_merged_trump_counts_in_each_of_its_deals(save):
    assert total(save([["Troef", "Punten"], ["ZT", 44], ["", 14]], merged=[(1, 0)])) == (28, 32)


@pytest.mark.parametrize("save", [as_xlsx, as_ods])
@pytest.mark.parametrize(("place", "cell"), [(1, "B3"), (2, "C3"), (3, "D3")])
def test_a_formula_without_its_value_is_named(save, place, cell):
    last = [*SHEET[2][:place], "=1+1", *SHEET[2][place + 1 :]]
    with pytest.raises(
        manille.NotationError, match=f"the cell {cell} has a formula.*save it again"
    ):
        total(save([*SHEET[:2], last]))


def test_a_stored_zero_counts_only_where_no_recalculation_is_asked_for():
    content, sheet = as_xlsx([*SHEET[:2], ["S", "=0", 14, 46]]), "xl/worksheets/sheet1.xml"
    with_zero = edited(content, sheet, rb"<v ?/>|<v></v>", b"<v>0</v>")
    with pytest.raises(manille.NotationError, match="the cell B3 has a formula"):
        total(with_zero)
    assert total(edited(with_zero, "xl/workbook.xml", rb'fullCalcOnLoad="1"', b"")) == (28, 16)
    assert total(edited(content, sheet, rb'<c r="B3"', b'<c r="B3" t="str"')) == (28, 16)


def test_an_error_cell_of_an_old_workbook_is_named():
    with pytest.raises(manille.InputError, match="the cell C3 has the error '#REF!'"):
        total(as_xls([*SHEET[:2], ["S", "", "#REF!", 46]]))


def test_a_tab_is_offered_by_its_name():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for tab in (book.create_sheet("Soirée de mars"), book.create_sheet("Soirée d'avril")):
        for row in SHEET:
            tab.append(row)
    book.save(file)
    with pytest.raises(manille.AmbiguousError) as asked:
        total(file.getvalue())
    assert choices_of(asked.value)[1].options == (("sheet", "Soirée d'avril"),)
