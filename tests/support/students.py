"""Students who fill in their workbooks, and the programs that they save them with."""

import re
import subprocess
from io import BytesIO

import openpyxl

from tests.support.libreoffice import libreoffice
from tools.programs import GNUMERIC

SYMBOL, VALUE, FORMULA = 2, 3, 4
TYPED = {"exp": "EXP", "½": "0.5", "²": "^2", "×": "*", "−": "-"}
# Hidden, since a LibreOffice that was built without windows crashes when it opens one.
MACRO = """<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1"
 script:language="StarBasic">Sub Edit
Dim hidden As New com.sun.star.beans.PropertyValue
hidden.Name = "Hidden"
hidden.Value = True
{}
StarDesktop.terminate()
End Sub</script:module>"""
EDIT = """
book = StarDesktop.loadComponentFromURL("{file}", "_blank", 0, Array(hidden))
sheet = book.Sheets.getByIndex(0)
{statements}
book.calculateAll()
book.store()
book.close(True)
"""


def cells_by_symbol(sheet):
    """As a student finds them: to the right of each bold symbol."""
    rows = [row for row in sheet.iter_rows(min_row=5) if row[0].fill.fgColor.rgb != "FFFBF3EA"]
    return {
        cell.value: row[cell.column]
        for row in rows
        for cell in row[SYMBOL:10:2]
        if cell.value and cell.font.b and cell.font.color.rgb != "FFFFFFFF"
    }


def filled(handed_out, instead=None, move_down=0):
    """Each formula typed as printed, or as `instead` has it, in symbols. None leaves a gap."""
    book = openpyxl.load_workbook(BytesIO(handed_out))
    sheet, instead = book.active, instead or {}
    if move_down:
        # openpyxl moves the cells only, as a program that drops defined names would.
        for merged in list(sheet.merged_cells):
            sheet.unmerge_cells(str(merged))
        sheet.insert_rows(12, move_down)
        book.defined_names.clear()
    cells = cells_by_symbol(sheet)
    any_symbol = "|".join(map(re.escape, sorted(cells, key=len, reverse=True)))
    symbols = re.compile(f"(?<![A-Za-z_])(?:{any_symbol})(?![A-Za-z_])")
    for symbol, cell in cells.items():
        printed = f"={sheet[cell.row][FORMULA].value}" if cell.value is None else cell.value
        cell.value = instead.get(symbol, printed)
        if str(cell.value).startswith("="):
            cell.value = symbols.sub(lambda found: cells[found[0]].coordinate, cell.value)
            for shown, typed in TYPED.items():
                cell.value = cell.value.replace(shown, typed)
    return book


def saved(book):
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def by_libreoffice(books, folder):
    """From names and workbooks, what it saves once it has calculated them."""
    for name, book in books.items():
        book.save(folder / f"{name}.xlsx")
    files = [folder / f"{name}.xlsx" for name in books]
    libreoffice("--convert-to", "xlsx", "--outdir", folder / "out", *files)
    return {name: (folder / "out" / f"{name}.xlsx").read_bytes() for name in books}


def edited_in_libreoffice(edits, folder):
    """Files that `by_libreoffice` saved there, after statements of Basic on `book` and `sheet`."""
    files = {name: folder / "out" / f"{name}.xlsx" for name in edits}
    steps = (EDIT.format(file=files[name].as_uri(), statements=edits[name]) for name in edits)
    libreoffice("macro:///Standard.Module1.Edit", module=MACRO.format("".join(steps)))
    return {name: file.read_bytes() for name, file in files.items()}


def by_gnumeric(content, folder):
    (folder / "typed.xlsx").write_bytes(content)
    command = [GNUMERIC.path(), "--recalc", folder / "typed.xlsx", folder / "saved.xlsx"]
    subprocess.run(command, check=True, capture_output=True)
    return (folder / "saved.xlsx").read_bytes()
