"""The `parlour icecream` commands."""

import secrets
import time
from dataclasses import asdict
from enum import StrEnum
from typing import Annotated

import typer
from rich.table import Table as Printout
from rich.text import Text

from parlour.core.terminal import AsJson, out, print_json, working
from parlour.core.text import t
from parlour.icecream import BEIGE, BROWN, Row, Rules
from parlour.icecream.coach import advise, deal_puzzle, hints, optimal_total, review_game
from parlour.icecream.coach.advice import guess_to_play
from parlour.icecream.coach.rows import is_cracked, read_rows
from parlour.icecream.coach.telling import tell
from parlour.icecream.flavours import FLAVOURS

app = typer.Typer(no_args_is_help=True, help="Hints, best play and puzzles for Ice Cream Code.")


class Level(StrEnum):
    JUNIOR = "junior"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    CLASSIC = "classic"


class Grade(StrEnum):
    GENTLE = "gentle"
    TRICKY = "tricky"
    FIENDISH = "fiendish"


LevelOption = Annotated[
    Level,
    typer.Option(
        help="The rules. Junior is ours: 3 of 4. Classic is Mastermind: 4 of 6, with any repeats."
    ),
]
Doubles = Annotated[bool, typer.Option("--doubles", help="One flavour may be in the code twice.")]
Code = Annotated[str, typer.Argument(help="The hidden code, as digits from 1, such as 1234.")]

_THINKING = "Thinking"
_FLAVOUR_STYLES = (
    "black on hot_pink",
    "black on orange1",
    "black on cornsilk1",
    "black on dark_olive_green3",
    "bright_white on slate_blue3",
    "bright_white on orange4",
    "bright_white on red3",
    "black on aquamarine1",
)
_PEG_STYLES = {BROWN: "bold dark_orange3", BEIGE: "bold tan"}


@app.command()
def hint(
    rows: Annotated[
        list[str] | None,
        typer.Argument(help="The rows so far, as GUESS:PEGS. X is brown, O beige: 1123:XO.."),
    ] = None,
    level: LevelOption = Level.EASY,
    doubles: Doubles = False,
    draft: Annotated[
        str | None, typer.Option(help="A row to check against the pegs. A dot is an empty place.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Count the codes that fit, make a deduction, and give a best guess."""
    rules = _rules(level, doubles)
    with working(_THINKING):
        played = read_rows(rules, [row.replace("=", ":").split(":") for row in rows or []])
        advice = advise(rules, played)
        guess, exact = guess_to_play(rules, played)
        names = [
            t("{flavour} ({digit})", flavour=name, digit=digit)
            for digit, name in zip(rules.digits, FLAVOURS.values(), strict=False)
        ]
        position = hints.Position(rules, played, names, hints.read_draft(rules, draft))
        steps = (1, 3) if draft is None else (1, 2, 3)
        texts = [hints.hint(position, step)["text"] for step in steps]
    if as_json:
        print_json({**asdict(advice), "hints": texts})
    elif is_cracked(played):
        out.print("The code is cracked:", _scoops(advice.guess))
    else:
        for text in texts:
            out.print(str(text))
        outlook = f"with {advice.total / advice.remaining:.2f} tries to go on average"
        out.print(
            "Best guess:" if exact else "Good guess (an estimate):",
            _scoops(guess),
            outlook if guess == advice.guess else "for the rows that are left",
        )


@app.command()
def solve(
    code: Code, level: LevelOption = Level.EASY, doubles: Doubles = False, as_json: AsJson = False
) -> None:
    """Crack a code by best play, seeing only the pegs."""
    rules = _rules(level, doubles)
    rules.check_code(code)
    rows: list[Row] = []
    with working(_THINKING):
        while not rows or rows[-1].guess != code:
            guess = advise(rules, rows).guess
            rows.append(Row(guess, rules.pegs(code, guess)))
    points = rules.points(len(rows))
    if as_json:
        print_json({"rows": [row._asdict() for row in rows], "tries": len(rows), "points": points})
    else:
        _print_rows(rows)
        out.print(f"Cracked on try {len(rows)}: {points} points.")


@app.command()
def review(
    code: Code,
    guesses: Annotated[list[str], typer.Argument(help="The guesses, in the order played.")],
    level: LevelOption = Level.EASY,
    doubles: Doubles = False,
    as_json: AsJson = False,
) -> None:
    """Review a game. Show what each guess cost against best play, and how lucky its pegs were."""
    rules = _rules(level, doubles)
    with working(_THINKING):
        result = review_game(rules, code, guesses)
        words = tell(rules, result).words
    if as_json:
        print_json({**asdict(result), "words": words})
        return
    out.print(*map(str, words["lead"]))
    if tip := words["tip"]:
        out.print(str(tip["text"]))
        if better := tip["better"]:
            out.print(str(better["label"]), _scoops(better["guess"]))
    table = Printout("Guess", "Pegs", "Codes", "Best", "Cost", "Luck", box=None)
    shown = result.shown
    for row, cost, luck in zip(result.guesses, shown.costs, shown.lucks, strict=True):
        table.add_row(
            _scoops(row.guess),
            _pegs(row.pegs),
            f"{row.before} to {row.after}",
            _scoops(row.best),
            Text(f"{cost:.2f}", "yellow" if row.cost else "green"),
            f"{luck:+z.2f}",
        )
    out.print(table)
    figures = (f"{figure['label']} {figure['tries']:g}." for figure in words["figures"])
    out.print("In tries:", *figures)


@app.command()
def total(
    level: LevelOption = Level.EASY, doubles: Doubles = False, as_json: AsJson = False
) -> None:
    """Search for the least possible sum of tries over all codes."""
    rules = _rules(level, doubles)
    with working(_THINKING):
        started = time.perf_counter()
        tries = optimal_total(rules)
        seconds = time.perf_counter() - started
    codes = len(rules.codes())
    if as_json:
        print_json({"codes": codes, "total": tries, "mean": tries / codes, "seconds": seconds})
    else:
        out.print(
            Text(f"{tries:,} tries", "bold green"),
            f"for {codes:,} codes: {tries / codes:.4f} on average.",
        )


@app.command()
def deal(
    level: LevelOption = Level.EASY,
    doubles: Doubles = False,
    grade: Annotated[Grade, typer.Option(help="How hard the reasoning is.")] = Grade.GENTLE,
    seed: Annotated[
        int | None, typer.Option(min=0, help="The same seed deals the same puzzle.")
    ] = None,
    answer: Annotated[bool, typer.Option("--answer", help="Show the code too.")] = False,
    as_json: AsJson = False,
) -> None:
    """Deal a puzzle: a few rows that exactly one code fits."""
    seed = secrets.randbelow(100_000) if seed is None else seed
    with working("Dealing"):
        puzzle = deal_puzzle(_rules(level, doubles), grade.value, seed)
    if as_json:
        print_json({**asdict(puzzle), "rows": [row._asdict() for row in puzzle.rows]})
        return
    out.print(f"Puzzle {seed}, {puzzle.grade}. Which code fits?")
    _print_rows(list(puzzle.rows))
    if answer:
        out.print("Answer:", _scoops(puzzle.code))


def _rules(level: Level, doubles: bool) -> Rules:
    if level != Level.CLASSIC:
        return Rules.for_level(level.value, doubles)
    if doubles:
        raise typer.BadParameter("Classic already allows any repeats.", param_hint="--doubles")
    return Rules(length=4, flavours=6, repeats="any", positional=False, rows=10)


def _scoops(row: str) -> Text:
    return Text.assemble(*((digit, _FLAVOUR_STYLES[int(digit) - 1]) for digit in row))


def _pegs(pegs: str) -> Text:
    return Text.assemble(*((peg, _PEG_STYLES.get(peg, "dim")) for peg in pegs))


def _print_rows(rows: list[Row]) -> None:
    for row in rows:
        out.print(_scoops(row.guess), _pegs(row.pegs))
