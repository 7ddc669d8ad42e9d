"""Answers the server's questions, in a worker process. A question is untrusted; a view is not."""

from collections.abc import Collection
from dataclasses import asdict
from random import SystemRandom

from parlour.game import Json, check_fields, flag, whole_number
from parlour.icecream.coach.advice import advise
from parlour.icecream.coach.companion import as_ruled, follow
from parlour.icecream.coach.computer import STRENGTHS, choose_guess
from parlour.icecream.coach.hints import STEPS, Position, hint, read_draft
from parlour.icecream.coach.puzzles import GRADES, deal_puzzle
from parlour.icecream.coach.review import review_game
from parlour.icecream.coach.rows import read_rows
from parlour.icecream.flavours import FLAVOURS
from parlour.icecream.rules import LEVELS, Rules
from parlour.refusal import Forbidden, Illegal, Malformed, quote
from parlour.text import Phrase, t, tn

SEEDS = range(10**9)
PUZZLE_COUNTS = range(1, 13)


def warm_up() -> None:
    """Compile or load the kernels, and search each level's opening."""
    for level in LEVELS:
        for doubles in (False, True):
            advise(Rules.for_level(level, doubles))


def answer(question: Json, view: Json | None) -> Json:
    topic = _one_of(question, "topic", [*_IN_A_GAME, *_ANYWHERE])
    if topic in _ANYWHERE:
        return _ANYWHERE[topic](question)
    if view is None:
        raise Illegal(t("{topic} can be asked only in a game.", topic=quote(topic)))
    return _IN_A_GAME[topic](question, view)


def _hint(question: Json, view: Json) -> Json:
    check_fields(question, ("topic", "step", "draft"))
    step = whole_number(question, "step", STEPS, 1)
    if view["phase"] != "guessing":
        raise Illegal(t("Hints are given only while a code is being guessed."))
    if not view["players"][view["guesser"]]["mine"]:
        raise Forbidden(t("Only the player who is guessing gets hints."))
    rules = _rules(view)
    rows, draft = read_rows(rules, view["rows"]), read_draft(rules, question.get("draft"))
    return hint(Position(rules, rows, _names(rules, view), draft), step)


def _review(question: Json, view: Json) -> Json:
    check_fields(question, ("topic", "duel"))
    duels = [*view["earlier"], view] if view["phase"] == "revealed" else view["earlier"]
    if not duels:
        raise Illegal(t("There is nothing to review until a code is revealed."))
    duel = duels[whole_number(question, "duel", range(len(duels)), len(duels) - 1)]
    if "code" not in duel:
        raise Forbidden(t("The review opens when nobody is still looking for this code."))
    return asdict(review_game(_rules(view), duel["code"], [row["guess"] for row in duel["rows"]]))


def _move(question: Json, view: Json) -> Json:
    check_fields(question, ("topic", "strength"))
    strength = _one_of(question, "strength", STRENGTHS)
    if view["phase"] == "setting":
        return {"random_code": True}
    if view["phase"] != "guessing":
        raise Illegal(t("There is no move to make: the code has been revealed."))
    rules = _rules(view)
    return {"guess": choose_guess(rules, read_rows(rules, view["rows"]), strength, SystemRandom())}


def _companion(question: Json) -> Json:
    check_fields(
        question, ("topic", "level", "doubles", "flavours", "rows", "step", "draft", "code")
    )
    rules, given = _rules(question), question.get("rows", [])
    if not isinstance(given, list):
        raise Malformed(t("{name} must be a list.", name=quote("rows")))
    rows = [as_ruled(rules, row) for row in read_rows(rules, given, rules.rows)]
    draft = read_draft(rules, question.get("draft"))
    step = whole_number(question, "step", STEPS) if "step" in question else None
    code = rules.check_code(question["code"]) if "code" in question else None
    return follow(Position(rules, rows, _names(rules, question), draft), step, code)


def _puzzles(question: Json) -> Json:
    check_fields(question, ("topic", "level", "doubles", "grade", "seed", "count"))
    rules, grade = _rules(question), _one_of(question, "grade", GRADES)
    first = whole_number(question, "seed", SEEDS, SystemRandom().randrange(1, 100_000))
    count = whole_number(question, "count", PUZZLE_COUNTS, 1)
    puzzles = [deal_puzzle(rules, grade, first + offset) for offset in range(count)]
    return {
        "flavours": list(FLAVOURS)[: rules.flavours],
        "length": rules.length,
        "positional": rules.positional,
        "puzzles": [
            {**asdict(puzzle), "rows": [row._asdict() for row in puzzle.rows]} for puzzle in puzzles
        ],
    }


def _rules(given: Json) -> Rules:
    return Rules.for_level(given.get("level", "easy"), flag(given, "doubles"))


def _names(rules: Rules, given: Json) -> list[Phrase]:
    names = given.get("flavours", list(FLAVOURS)[: rules.flavours])
    if not (
        isinstance(names, list | tuple)
        and all(isinstance(name, str) and name in FLAVOURS for name in names)
        and len(set(names)) == len(names) == rules.flavours
    ):
        raise Malformed(
            tn(
                "Name {n} flavour out of {all}.",
                "Name {n} different flavours out of {all}.",
                rules.flavours,
                all=list(FLAVOURS),
            )
        )
    return [FLAVOURS[name] for name in names]


def _one_of(given: Json, name: str, allowed: Collection[str]) -> str:
    value = given.get(name)
    if not isinstance(value, str) or value not in allowed:
        raise Malformed(t("{name} must be one of {all}.", name=quote(name), all=list(allowed)))
    return value


_IN_A_GAME = {"hint": _hint, "review": _review, "move": _move}
_ANYWHERE = {"companion": _companion, "puzzles": _puzzles}
