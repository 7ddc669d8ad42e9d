"""The `parlour fields` commands."""

import secrets
import sys
from collections.abc import Collection
from contextlib import AbstractContextManager
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from parlour import fields
from parlour.core.terminal import AsJson, err, out, print_json, working
from parlour.core.text import t
from parlour.fields import solver
from parlour.fields.board import CELLS, COLOURS, Board, cell_name
from parlour.fields.reading import MAX_BYTES, read_board
from parlour.fields.scoring import CLEAR_BONUS, points
from parlour.refusal import Malformed

app = typer.Typer(no_args_is_help=True, help="Deal and solve boards of Connect the Fields.")

BoardFile = Annotated[
    Path | None,
    typer.Argument(
        metavar="[FILE]",
        help="A board: lines of A to G, with a dot for an empty cell. Without it, standard input.",
        exists=True,
        dir_okay=False,
        allow_dash=True,
        show_default=False,
    ),
]
Seconds = Annotated[float, typer.Option(min=0, max=3600, help="The longest time to search.")]

_STANDARD_INPUT = Path("-")
_SHADES = ("red1", "gold1", "green3", "dodger_blue1", "orchid", "dark_orange", "cyan1")
_STYLES = dict(zip(COLOURS, _SHADES, strict=True))


@app.command()
def deal(
    level: Annotated[int, typer.Option(help="From 1 to 40.")] = 1,
    seed: Annotated[
        int | None, typer.Option(help="The same seed deals the same board. Random if not given.")
    ] = None,
    journey: Annotated[
        bool, typer.Option("--journey", help="The Journey's board instead of a surprise.")
    ] = False,
    size: Annotated[int | None, typer.Option(help="From 2 to 16, if not the level's.")] = None,
    colours: Annotated[int | None, typer.Option(help="From 1 to 7, if not the level's.")] = None,
    solution: Annotated[
        bool, typer.Option("--solution", help="Show the paths that clear it too.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Deal a board that can be cleared. In a file or a pipe, it is ready for solve and hint."""
    if journey and seed is not None:
        raise typer.BadParameter("The Journey's boards have no seed.", param_hint="--seed")
    if journey and (size, colours) != (None, None):
        raise typer.BadParameter("The Journey's boards are fixed.", param_hint="--size, --colours")
    if not journey and seed is None:
        seed = secrets.randbelow(1_000_000)
    dealt = fields.journey(level) if seed is None else fields.deal(level, seed, size, colours)
    if as_json:
        print_json(
            {
                "level": level,
                "seed": seed,
                "name": dealt.name,
                "seconds": dealt.seconds,
                "board": dealt.board.lines(),
                "solution": dealt.solution,
            }
        )
        return
    source = "the Journey" if seed is None else f"seed {seed}"
    err.print(f"{dealt.name} (level {level}, {source}, {dealt.seconds} seconds)", style="bold")
    out.print(_picture(dealt.board) if out.is_terminal else str(dealt.board))
    if solution:
        for path in dealt.solution:
            out.print("#", *path)


@app.command()
def solve(
    file: BoardFile = None,
    seconds: Seconds = 3.0,
    steps: Annotated[bool, typer.Option("--steps", help="Draw the board at each move.")] = False,
    for_points: Annotated[
        bool, typer.Option("--points", help="Find the line with the most points instead.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Find the play that leaves the fewest cells."""
    board = _read(file)
    with _searching(seconds):
        result = solver.best_line(board, seconds) if for_points else solver.solve(board, seconds)
    if as_json:
        print_json(asdict(result))
        return
    for number, path in enumerate(result.paths, 1):
        out.print(f"{number:2}.", _move(board, path))
        if steps:
            out.print(_picture(board, path), end="\n\n")
        board = board.remove(path)
    out.print(_total(result) if isinstance(result, solver.Line) else _verdict(result))


@app.command()
def hint(file: BoardFile = None, seconds: Seconds = 3.0, as_json: AsJson = False) -> None:
    """Show one good move, and say whether the board can still be cleared."""
    board = _read(file)
    with _searching(seconds):
        result = solver.solve(board, seconds)
    path = result.paths[0] if result.paths else None
    if as_json:
        clears = result.left == 0
        print_json({"path": path, "clears": clears, "left": result.left, "proven": result.proven})
        return
    if path:
        out.print(_picture(board, path))
        out.print("Try", _move(board, path))
    out.print(_verdict(result))


def _read(file: Path | None) -> Board:
    if file and file != _STANDARD_INPUT:
        try:
            with file.open("rb") as stream:
                return read_board(stream.read(MAX_BYTES + 1))
        except OSError as error:
            raise Malformed(t("The file cannot be read: {why}.", why=error.strerror)) from error
    if sys.stdin.isatty():
        err.print("Type the board from top to bottom, then press Ctrl+D (Ctrl+Z on Windows).")
    return read_board(sys.stdin.buffer.read(MAX_BYTES + 1))


def _searching(seconds: float) -> AbstractContextManager[object]:
    return working(f"Searching for up to {seconds:g} s")


def _total(line: solver.Line) -> Text:
    end = f"and leaves {line.left}" if line.left else f"with {CLEAR_BONUS} for the clear"
    total = f"This line earns {line.points:,} points, {end}."
    if line.proven:
        return Text(f"{total} No line earns more.", "green")
    return Text(f"{total} A longer search may do better.", "yellow")


def _verdict(result: solver.Result) -> Text:
    if not result.left:
        return Text("The board can be cleared." if result.paths else "The board is clear.", "green")
    if not result.paths:
        return Text(f"There is no move. Cells left: {result.left}.", "red")
    if result.proven:
        return Text(f"The board cannot be cleared. Best play leaves {result.left}.", "red")
    return Text(
        f"The best play found leaves {result.left}. A longer search may do better.", "yellow"
    )


def _move(board: Board, path: list[str]) -> Text:
    x, y = CELLS[path[0]]
    style = _STYLES[board.columns[x][y]]
    return Text.assemble((" ".join(path), style), f" ({points(len(path))} points)")


def _picture(board: Board, path: Collection[str] = ()) -> Text:
    """A path's cells are stars, so that they stand out without colour too."""
    picture = Text()
    for y in reversed(range(board.height)):
        picture.append(f"{y + 1:2} ", "dim")
        for x, column in enumerate(board.columns):
            shade = _STYLES.get(column[y])
            if cell_name((x, y)) in path:
                picture.append(" * ", f"bold {shade} on black")
            else:
                picture.append(f" {column[y]} ", f"black on {shade}" if shade else "dim")
        picture.append("\n")
    return picture.append(
        "   " + "".join(f" {cell_name((x, 0))[0]} " for x in range(board.width)), "dim"
    )
