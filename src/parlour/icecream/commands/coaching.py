"""The commands about one code: a hint, best play, a review and a puzzle."""

import secrets
from dataclasses import asdict
from enum import StrEnum
from typing import Annotated

import typer
from rich.table import Table as Printout
from rich.text import Text

from parlour.core.terminal import AsJson, out, print_json, working
from parlour.core.text import t
from parlour.icecream import Row, Rules
from parlour.icecream.coach import advise, deal_puzzle, hints, review_game
from parlour.icecream.coach.advice import guess_to_play
from parlour.icecream.coach.rows import is_cracked, read_rows
from parlour.icecream.coach.telling import tell
from parlour.icecream.commands.printing import THINKING, pegs, scoops
from parlour.icecream.flavours import FLAVOURS, NAMES
from parlour.icecream.terms import flavours_in_play


class Grade(StrEnum):
    GENTLE = "gentle"
    TRICKY = "tricky"
    FIENDISH = "fiendish"


Code = Annotated[str, typer.Argument(help="The hidden code, as digits from 1, such as 1234.")]


def hint(
    rules: Rules,
    given: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[ROWS]...",
            help="The rows so far, as GUESS:PEGS. X is brown, O beige: 1123:XO..",
        ),
    ] = None,
    draft: Annotated[
        str | None, typer.Option(help="A row to check against the pegs. A dot is an empty place.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Count the codes that fit, make a deduction, and give a guess."""
    with working(THINKING):
        played = read_rows(rules, [row.replace("=", ":").split(":") for row in given or []])
        advice = advise(rules, played)
        guess, exact = guess_to_play(rules, played)
        names = [
            t("{flavour} ({digit})", flavour=NAMES[name], digit=digit)
            if name in FLAVOURS
            else NAMES[name]
            for digit, name in zip(rules.digits, flavours_in_play(rules), strict=True)
        ]
        position = hints.Position(rules, played, names, hints.read_draft(rules, draft))
        steps = (1, 3) if draft is None else (1, 2, 3)
        texts = [hints.hint(position, step)["text"] for step in steps]
    if as_json:
        print_json({**asdict(advice), "hints": texts})
    elif is_cracked(played):
        out.print("The code is cracked:", scoops(advice.guess))
    else:
        for text in texts:
            out.print(str(text))
        about = "" if advice.exact else "about "
        outlook = f"with {about}{advice.total / advice.remaining:.2f} tries to go on average"
        out.print(
            "Best guess:" if exact else "Good guess (an estimate):",
            scoops(guess),
            outlook if guess == advice.guess else "for the rows that are left",
        )


def solve(rules: Rules, code: Code, as_json: AsJson = False) -> None:
    """Crack a code by the coach's advice, seeing only the pegs."""
    rules.check_code(code)
    rows: list[Row] = []
    with working(THINKING):
        while not rows or rows[-1].guess != code:
            guess, _ = guess_to_play(rules, rows)
            rows.append(Row(guess, rules.pegs(code, guess)))
    points = max(rules.points(len(rows)), 0)
    if as_json:
        print_json({"rows": [row._asdict() for row in rows], "tries": len(rows), "points": points})
    else:
        _print_rows(rows)
        out.print(f"Cracked on try {len(rows)}: {points} points.")


def review(
    rules: Rules,
    code: Code,
    guesses: Annotated[list[str], typer.Argument(help="The guesses, in the order played.")],
    as_json: AsJson = False,
) -> None:
    """Review a game. Show what each guess cost against best play, and how lucky its pegs were."""
    with working(THINKING):
        result = review_game(rules, code, guesses)
        words = tell(rules, result).words
    if as_json:
        print_json({**asdict(result), "words": words})
        return
    out.print(*map(str, words["lead"]))
    if tip := words["tip"]:
        out.print(str(tip["text"]))
        if better := tip["better"]:
            out.print(str(better["label"]), scoops(better["guess"]))
    best = "Best" if result.exact else "Best found"
    table = Printout("Guess", "Pegs", "Codes", best, "Cost", "Luck", box=None)
    shown = result.shown
    for row, cost, luck in zip(result.guesses, shown.costs, shown.lucks, strict=True):
        table.add_row(
            scoops(row.guess),
            pegs(row.pegs),
            f"{row.before} to {row.after}",
            scoops(row.best),
            Text(f"{cost:.2f}", "yellow" if row.cost else "green"),
            f"{luck:+z.2f}",
        )
    out.print(table)
    figures = (f"{figure['label']} {figure['tries']:g}." for figure in words["figures"])
    out.print("In tries:", *figures)


def deal(
    rules: Rules,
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
        puzzle = deal_puzzle(rules, grade.value, seed)
    if as_json:
        print_json({**asdict(puzzle), "rows": [row._asdict() for row in puzzle.rows]})
        return
    out.print(f"Puzzle {seed}, {puzzle.grade}. Which code fits?")
    _print_rows(list(puzzle.rows))
    if answer:
        out.print("Answer:", scoops(puzzle.code))


def _print_rows(rows: list[Row]) -> None:
    for row in rows:
        out.print(scoops(row.guess), pegs(row.pegs))
