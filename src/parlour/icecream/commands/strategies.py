"""The commands that play against every code: the best total, a whole strategy, and bots."""

import time
from dataclasses import asdict
from typing import Annotated

import typer
from rich.table import Table as Printout
from rich.text import Text

from parlour.core.terminal import AsJson, err, out, print_json, working
from parlour.icecream import Rules, coach
from parlour.icecream.bots import SECONDS_A_GUESS, Result, contest_codes, play_bot, ranks
from parlour.icecream.coach.engine import Node
from parlour.icecream.coach.strategies import SECONDS, Strategy, as_dot
from parlour.icecream.commands.printing import THINKING, pegs, scoops
from parlour.refusal import TooLarge


def total(rules: Rules, as_json: AsJson = False) -> None:
    """Search for the least sum of tries over all codes.

    For large rules it gives the best that it finds in ten seconds.
    """
    started = time.perf_counter()
    try:
        with working(THINKING):
            tries, exact = coach.optimal_total(rules), True
    except TooLarge:
        found = _search(rules, None, 10)
        tries, exact = found.total, found.exact
    seconds, codes = time.perf_counter() - started, rules.code_count
    if as_json:
        figures = {"codes": codes, "total": tries, "mean": tries / codes}
        print_json({**figures, "exact": exact, "seconds": seconds})
        return
    _print_total(rules, tries)
    if not exact:
        out.print("That is the best found. There may be a smaller total.")


def strategy(
    rules: Rules,
    most: Annotated[
        int | None,
        typer.Option(help="Crack every code within this many tries.", show_default="the rows"),
    ] = None,
    seconds: Annotated[
        float, typer.Option(help="Improve it for this long, or until it is proven best.")
    ] = SECONDS,
    dot: Annotated[bool, typer.Option("--dot", help="Print the tree for Graphviz.")] = False,
    as_json: AsJson = False,
) -> None:
    """Find a guess for every turn of every game."""
    if dot and as_json:
        raise typer.BadParameter("Choose either this or --json.", param_hint="--dot")
    found = _search(rules, most, seconds)
    if as_json:
        print_json(vars(found))
    elif dot:
        print("\n".join(as_dot(found.tree)))
    else:
        _print_total(rules, found.total)
        proof = "No strategy within as many tries does better." if found.exact else _UNPROVEN
        out.print(f"No code takes more than {found.worst}.", proof)
        _print_opening(found.tree)


def bots(
    rules: Rules,
    files: Annotated[
        list[str],
        typer.Argument(
            help="Python files that define guess(rules, rows). They run with all your rights."
        ),
    ],
    seconds: Annotated[
        float, typer.Option(min=0.01, max=86_400, help="The time allowed for one guess.")
    ] = SECONDS_A_GUESS,
    as_json: AsJson = False,
) -> None:
    """Play each bot against the same codes, and rank them."""
    codes, results = contest_codes(rules), list[Result]()
    for file in files:
        with err.status(Text(f"Playing {file}")):
            results.append(play_bot(file, rules, codes, seconds))
    ranked = list(zip(ranks(results), results, strict=True))
    if as_json:
        print_json([{**asdict(result), "rank": rank} for rank, result in ranked])
        return
    whole = len(codes) == rules.code_count
    out.print(f"Against {'all' if whole else 'a fixed sample of'} {len(codes):,} codes.")
    table = Printout("Rank", "Bot", "Total", "Mean", "Worst", "Uncracked", box=None)
    table.columns[1].overflow = "fold"
    for rank, result in sorted(ranked, key=lambda pair: pair[0] or 0):
        if result.total is not None:
            figures = f"{result.total:,}", f"{result.mean:.4f}", result.worst, result.uncracked
            table.add_row(str(rank), Text(result.bot), *map(str, figures))
    if table.rows:
        out.print(table)
    for result in results:
        if result.error:
            out.print(Text(f"{result.bot}:", "bold red"), result.error)


_UNPROVEN = "It is not proven best: more time may find a better one."


def _search(rules: Rules, most: int | None, seconds: float) -> Strategy:
    started = time.monotonic()

    class Progress:
        """A terminal draws it afresh several times a second."""

        best = "Making a first strategy"

        def __rich__(self) -> str:
            return f"{self.best}; {time.monotonic() - started:.0f} s of {seconds:g}"

        def improve(self, tries: int) -> None:
            self.best = f"{tries:,} tries so far"

    with err.status(progress := Progress()):
        return coach.strategy(rules, most, seconds, on_better=progress.improve)


def _print_total(rules: Rules, tries: int) -> None:
    out.print(
        Text(f"{tries:,} tries", "bold green"),
        f"for {rules.code_count:,} codes: {tries / rules.code_count:.4f} on average.",
    )


def _print_opening(tree: Node) -> None:
    out.print("Open with", scoops(tree["guess"]))
    for given, node in sorted(tree["next"].items()):
        out.print("  after", pegs(given), "guess", scoops(node["guess"]))
    out.print("The whole tree comes with --json or --dot.")
