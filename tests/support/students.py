"""Students who fill in their workbooks, and the programs that they save them with."""

import re
import subprocess
from io import BytesIO

import openpyxl

from tools.programs import GNUMERIC, LIBREOFFICE

SYMBOL, VALUE, FORMULA = 2, 3, 4
TYPED = {"exp": "EXP", "½": "0.5", "²": "^2", "×": "*", "−": "-"}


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


def by_libreoffice(books, folder, kind="xlsx"):
    """From names and workbooks, what it saves once it has calculated them."""
    for name, book in books.items():
        book.save(folder / f"{name}.xlsx")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    options = "--headless", "--convert-to", kind, "--outdir", folder / "out"
    files = [folder / f"{name}.xlsx" for name in books]
    subprocess.run([LIBREOFFICE.path(), profile, *options, *files], check=True, capture_output=True)
    return {name: (folder / "out" / f"{name}.{kind}").read_bytes() for name in books}


def by_gnumeric(book, folder):
    book.save(folder / "typed.xlsx")
    command = [GNUMERIC.path(), "--recalc", folder / "typed.xlsx", folder / "saved.xlsx"]
    subprocess.run(command, check=True, capture_output=True)
    return (folder / "saved.xlsx").read_bytes()
