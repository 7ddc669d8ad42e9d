"""Whatever a hint says follows from the rows."""

from dataclasses import replace
from itertools import combinations
from random import Random

from tests.icecream.sentences.played import game_of, matches, shared
from tests.support.claims import Claims


def all_of(codes, claim):
    return codes.any() and claim[codes].all()


def drafts(game):
    return game.oracle.like(game.draft)


FACTS = {
    "<FLAVOUR> must be in place <N>": lambda o, a, place: o.at(a, place),
    "<FLAVOUR> cannot be in place <N>": lambda o, a, place: ~o.at(a, place),
    "<FLAVOUR> must be in the code": lambda o, a: o.count(a) > 0,
    "<FLAVOUR> cannot be in the code": lambda o, a: o.count(a) == 0,
    "<FLAVOUR> must be in the code more than once": lambda o, a: o.count(a) > 1,
    "<FLAVOUR> cannot be in the code twice": lambda o, a: o.count(a) < 2,
    "<FLAVOUR> or <FLAVOUR> must be in the code": lambda o, a, b: o.count(a) + o.count(b) > 0,
}


def follows(game, rows, true):
    """From those rows and from no fewer. At step 2 the draft must also go against it.

    With large rules it is enough that none of the rows can be spared.
    """
    among = range(1, len(game.rows) + 1) if game.answer["sure"] else rows
    fewer = combinations(among, len(rows) - 1)
    if game.answer["step"] == 2:
        return all_of(game.by(rows), true) and not (drafts(game) & true).any()
    return all_of(game.by(rows), true) and not any(all_of(game.by(some), true) for some in fewer)


def is_best(game):
    guesses = [*(row.guess for row in game.rows), game.answer["guess"]]
    review = game_of(game.code, *guesses, level=game.level, doubles=game.doubles).review()
    return review["guesses"][-1]["cost"] == 0 and game.answer["exact"]


def hint_claims(facts):
    return {
        "<N> codes are possible.": lambda g, n: not g.rows and n == len(g.oracle.codes),
        "<N> codes? still fits? the pegs.": lambda g, n: n == g.fitting.sum(),
        "Put some scoops in your row, .*": lambda g: not g.draft.strip("."),
        "So far, your row agrees with all the pegs.": lambda g: (
            "." in g.draft and (drafts(g) & g.fitting).any()
        ),
        "Your row agrees with all the pegs. It could be the code!": lambda g: g.oracle.holds(
            g.fitting, g.draft
        ),
        "However you finish your row, it cannot agree with the pegs of row <N>.": lambda g, row: (
            not (drafts(g) & g.by([row])).any()
        ),
        "However you finish your row, it cannot agree with all the pegs at once.": lambda g: (
            not (drafts(g) & g.fitting).any()
        ),
        "The code cannot repeat flavours like that, .*": lambda g: not drafts(g).any(),
        "Row <N> has <N> pegs?, so the code shares <N> scoops? with it. Your row shares <N>.": (
            lambda g, row, pegs, n, mine: (
                shared(g.draft, guess := g.rows[row - 1].guess) == mine != n
                and pegs == n == shared(g.code, guess)
            )
        ),
        "Row <N> has <N> brown pegs?, so the code matches it in <N> places?. "
        "Your row matches it in <N>.": lambda g, row, pegs, n, mine: (
            matches(g.draft, guess := g.rows[row - 1].guess) == mine != n
            and pegs == n == matches(g.code, guess)
        ),
        "There are no pegs to reason from yet. .*": lambda g: not g.rows,
        "Nothing is certain yet, but the code shares exactly <N> scoops? with row <N>.": (
            lambda g, n, row: (
                n == shared(g.code, g.rows[row - 1].guess)
                and all(0 < (g.oracle.count(d)[g.fitting] > 0).mean() < 1 for d in g.rules.digits)
            )
        ),
        r"Because of rows? <ROWS>, <TEXT>\.": lambda g, rows, fact: follows(
            g, rows, facts.read(fact, g.oracle)
        ),
        "This is the only code that fits.": lambda g: (
            g.fitting.sum() == 1 and g.answer["guess"] == g.code
        ),
        "No guess is better than this one, and it could be the code.": lambda g: (
            g.oracle.holds(g.fitting, g.answer["guess"]) and is_best(g)
        ),
        "No guess is better than this one. It cannot be the code, .*": lambda g: (
            not g.oracle.holds(g.fitting, g.answer["guess"]) and is_best(g)
        ),
    }


def test_a_hint_follows_from_the_rows(games):
    facts = Claims(FACTS)
    hints = Claims(hint_claims(facts))
    for seed, played in enumerate(games):
        chance = Random(-seed)
        rows = played.rows[: chance.randrange(max(len(played.rows), 1))][:5]
        source = chance.choice([played.code, *chance.choices(played.oracle.guesses, k=2)])
        gaps = chance.choice([0, 0.5])
        draft = "".join("." if chance.random() < gaps else digit for digit in source)
        game = replace(played, rows=rows, draft=draft)
        hint = game.companion(step=chance.choice([1, 2, 2, 2, 3, 3, 4]), draft=draft)["hint"]
        for remark in (hint, *hint.get("others", [])):
            hints.check(remark["text"], replace(game, answer=hint))
    assert hints.never_said() == facts.never_said() == []


def test_a_hint_follows_from_the_rows_at_every_size(large_games, monkeypatch):
    # So that short games, too, have more groups of rows than can be tried.
    monkeypatch.setattr("parlour.icecream.coach.facts._MOST_BITS_TRIED", 2**17)
    estimate = "This is a good guess. It is an estimate: .*"
    more = {
        estimate: lambda g: not g.answer["exact"] and g.answer["guess"] in g.oracle.guesses,
        "Under these rules, a guess cannot use a flavour twice.": lambda g: (
            not g.rules.guess_repeats and not drafts(g).any()
        ),
    }
    hints, chance = Claims(hint_claims(Claims(FACTS)) | more), Random(1)
    for played in large_games:
        for taken in range(min(len(played.rows), played.rules.rows - 1)):
            draft = "".join(chance.choice(played.rules.digits + "....") for _ in played.code)
            game = replace(played, rows=played.rows[:taken], draft=draft)
            for step in (1, 2, 3, 4):
                hint = game.companion(step=step, draft=draft)["hint"]
                assert not hint["sure"]
                for remark in (hint, *hint.get("others", [])):
                    hints.check(remark["text"], replace(game, answer=hint))
    assert estimate not in hints.never_said()
