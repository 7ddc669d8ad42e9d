"""Whatever is said about a game is true of its rows. Every kind of sentence must come up."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, product
from random import Random

import pytest

from parlour.core.game import Viewer
from parlour.icecream import LEVELS, Row, Rules
from parlour.icecream.coach.advice import guess_to_play
from parlour.icecream.flavours import FLAVOURS
from parlour.icecream.game import IceCreamCode
from tests.support.claims import Claims, Oracle, oracle_for
from tests.support.rules import ask, play, set_up, start

GAME = IceCreamCode()
GAMES = 2100
KINDS = [("junior", False), *product(LEVELS, (False, True))]
GUESSER = 1


@dataclass(frozen=True)
class Played:
    level: str
    doubles: bool
    code: str
    rows: list[Row]
    # What the sentence under test is about, and what it came with.
    row: int | None = None
    place: int | None = None
    offer: str | None = None
    draft: str = ""
    answer: dict | None = None

    @property
    def rules(self):
        return Rules.for_level(self.level, self.doubles)

    @property
    def oracle(self) -> Oracle:
        return oracle_for(self.rules)

    @property
    def cracked(self):
        return bool(self.rows) and self.rows[-1].guess == self.code

    @property
    def ran_out(self):
        return not self.cracked and len(self.rows) == self.rules.rows

    @property
    def guess(self):
        return self.rows[self.row - 1].guess

    @property
    def fitting(self):
        return self.oracle.fitting(self.rows)

    @property
    def before(self):
        return self.oracle.fitting(self.rows[: self.row - 1])

    def left_by(self, guess):
        """How many codes would have fitted, with that guess in this row."""
        pegs = self.oracle.pegs(self.code, guess)
        return (self.before & self.oracle.fitting([(guess, pegs)])).sum()

    def by(self, numbers):
        return self.oracle.fitting([self.rows[number - 1] for number in numbers])

    @cached_property
    def view(self):
        options = {"level": self.level, "doubles": self.doubles}
        actions = [{"code": self.code}, *({"guess": row.guess} for row in self.rows)]
        if not (self.cracked or self.ran_out):
            actions.append({"give_up": True})
        state = play(GAME, start(GAME, set_up(GAME, options, seats=2)), *actions)
        return GAME.view(state, Viewer(frozenset({GUESSER})), 0)

    def review(self):
        return ask(GAME, {"topic": "review"}, self.view, [GUESSER])

    def companion(self, **more):
        rules = {"level": self.level, "doubles": self.doubles}
        return ask(GAME, {"topic": "companion", **rules, "rows": self.rows, **more}, None)


def game_of(code, *guesses, level="easy", doubles=False):
    pegs = oracle_for(Rules.for_level(level, doubles)).pegs
    return Played(level, doubles, code, [Row(guess, pegs(code, guess)) for guess in guesses])


def seeded_game(seed):
    """Its player has a habit or two, and may give up or hit on the code at any time."""
    chance, (level, doubles) = Random(seed), KINDS[seed % len(KINDS)]
    rules = Rules.for_level(level, doubles)
    oracle = oracle_for(rules)
    code, rows = chance.choice(oracle.codes), []
    habits = {
        "best": lambda: guess_to_play(rules, rows)[0],
        "fitting": lambda: oracle.codes[chance.choice(oracle.fitting(rows).nonzero()[0].tolist())],
        "any": lambda: chance.choice(oracle.guesses),
        "repeat": lambda: rows[-1].guess if rows else chance.choice(oracle.guesses),
    }
    own = chance.choices(list(habits.values()), weights=[3, 5, 2, 1], k=chance.choice([1, 2]))
    gives_up, lucky = (chance.randrange(4 * rules.rows) for _ in range(2))
    while len(rows) not in (gives_up, rules.rows) and not (rows and rows[-1].guess == code):
        guess = code if len(rows) == lucky else chance.choice(own)()
        rows.append(Row(guess, oracle.pegs(code, guess)))
    return Played(level, doubles, code, rows)


@pytest.fixture(scope="module")
def games():
    return [seeded_game(seed) for seed in range(GAMES)]


def all_of(codes, claim):
    return codes.any() and claim[codes].all()


def cost(game):
    return game.answer["guesses"][game.row - 1]["cost"]


def could_win(game):
    return game.oracle.holds(game.before, game.guess)


def threw_away_the_last_row(game):
    return game.ran_out and not could_win(replace(game, row=len(game.rows)))


ENDINGS = {
    "Cracked on try <N>!": lambda g, n: g.cracked and n == len(g.rows),
    "No row was tried.": lambda g: not g.rows,
}
NOT_CRACKED = {"Not cracked this time.": lambda g: g.rows and not g.cracked}
LEADS = {
    **ENDINGS,
    "The code was not cracked before the rows ran out.": lambda g: g.ran_out,
    "The code was not cracked: play stopped after <N> rows?.": lambda g, n: (
        not g.cracked and n == len(g.rows) < g.rules.rows
    ),
    "Perfect play!": lambda g: g.cracked and g.answer["cost"] == 0,
    "Very close to perfect play.": lambda g: g.cracked and 0 < g.answer["cost"] < 0.25,
    "Good play.": lambda g: g.cracked and g.answer["cost"] < 1,
    "It was going well.": lambda g: not (g.cracked or g.ran_out) and g.answer["cost"] < 1,
    "There were stronger rows to play.": lambda g: g.answer["cost"] > 0,
    "Luck made little difference.": lambda g: abs(g.answer["luck"]) < 0.3,
    "The pegs were lucky.": lambda g: g.answer["luck"] > 0,
    "The pegs were unlucky.": lambda g: g.answer["luck"] < 0,
}
TIPS = {
    "This is the way to play. No guess wasted much.": lambda g: (
        g.cracked and all(row["cost"] < 0.1 for row in g.answer["guesses"])
    ),
    "Keep going! <N> codes? still fitted the pegs.": lambda g, n: (
        not (g.cracked or g.ran_out) and n == g.fitting.sum()
    ),
    "On the last row, try a code that fits all the pegs.": lambda g: (
        threw_away_the_last_row(g) and g.row == len(g.rows) and g.oracle.holds(g.before, g.offer)
    ),
    "Row <N> worked, but another row was safer.": lambda g, row: (
        row == g.row and g.guess == g.code and cost(g) > 0
    ),
    "Row <N> turned out well, but another row was safer.": lambda g, row: (
        row == g.row and g.offer != g.code and g.left_by(g.guess) <= g.left_by(g.offer)
    ),
    "Try something new in every row. Row <N> was a repeat.": lambda g, row: (
        row == g.row and g.rows[row - 1] in g.rows[: row - 1]
    ),
    "Test your row against the pegs so far. Row <N> had ruled row <N> out.": lambda g, by, row: (
        by < row == g.row
        and g.oracle.pegs(g.guess, g.rows[by - 1].guess) != g.rows[by - 1].pegs
        and g.oracle.holds(g.before, g.offer)
    ),
    "In place of row <N>, a stronger row would have cracked the code.": lambda g, row: (
        row == g.row and g.offer == g.code != g.guess
    ),
    "Try more different flavours at once. Row <N> tested too few.": lambda g, row: (
        row == g.row
        and len(set(g.guess)) < len(set(g.offer))
        and g.left_by(g.offer) < g.left_by(g.guess)
    ),
    "Row <N> left <N> codes to choose from. Another row would have left only <N>.": (
        lambda g, row, left, fewer: (
            row == g.row and g.left_by(g.guess) == left > fewer == g.left_by(g.offer)
        )
    ),
}
OFFERS = {
    "Try instead:": lambda g: g.oracle.holds(g.before, g.offer) and cost(g) > 0,
    "Try this test instead, though it cannot be the code:": lambda g: (
        not g.oracle.holds(g.before, g.offer) and cost(g) > 0
    ),
}
VERDICTS = {
    "Best": lambda g: cost(g) == 0 and g.offer is None,
    "Lucky": lambda g: g.guess == g.code and g.before.sum() > 1,
    "Good": lambda g: 0 < cost(g) < 0.2 and g.left_by(g.guess) < g.before.sum(),
    "Fair": lambda g: 0.2 <= cost(g) < 0.5 and g.guess != g.code,
    "Weak": lambda g: cost(g) >= 0.5 and g.guess != g.code,
    "Wasted": lambda g: (
        not could_win(g) and (g.left_by(g.guess) == g.before.sum() or g.row == g.rules.rows)
    ),
    "<N> codes? fitted, then <N>": lambda g, before, after: (
        (before, after) == (g.before.sum(), g.left_by(g.guess))
    ),
}
# Which way each figure counts. With the tries taken, they come to nothing.
SIGNS = {
    "Best play needs": 1,
    "Choices added": 1,
    "Bad luck added": 1,
    "Good luck saved": -1,
    "Tries taken": -1,
}


def balance(figures):
    assert all(figure["tries"] > 0 for figure in figures)
    return sum(SIGNS[str(figure["label"])] * figure["tries"] for figure in figures)


def about(game, row, better):
    return replace(game, row=row, offer=better and better["guess"])


def test_a_review_says_what_happened(games):
    leads, tips, offers, verdicts = map(Claims, (LEADS, TIPS, OFFERS, VERDICTS))
    for played in games:
        game = replace(played, answer=played.review())
        words = game.answer["words"]
        for sentence in words["lead"]:
            leads.check(sentence, game)
        assert ("Cracked" in str(words["lead"][0])) == game.cracked
        assert (words["tip"] is None) == (not game.rows)
        if tip := words["tip"]:
            tips.check(tip["text"], about(game, tip["row"], tip["better"]))
            assert not tip["row"] or tip["better"] == words["rows"][tip["row"] - 1]["better"]
        if game.cracked:
            assert balance(words["figures"]) == pytest.approx(0, abs=1e-9)
            assert words["figures"][-1]["tries"] == len(game.rows)
        for number, verdict in enumerate(words["rows"], 1):
            row, figures = about(game, number, verdict["better"]), game.answer["guesses"]
            verdicts.check(verdict["word"], row)
            verdicts.check(verdict["codes"], row)
            if verdict["better"]:
                offers.check(verdict["better"]["label"], row)
            change = cost(row) - figures[number - 1]["luck"]
            assert balance(verdict["figures"]) == pytest.approx(change, abs=0.03)
    assert [claims.never_said() for claims in (leads, tips, offers, verdicts)] == [[]] * 4


def test_the_costs_and_luck_behind_the_words_are_those_of_a_plain_search(games):
    for game in (game for game in games if game.level == "junior"):
        oracle = game.oracle
        for at, row in enumerate(game.review()["guesses"]):
            before, after = (
                tuple(code for code in oracle.codes if oracle.holds(fitting, code))
                for fitting in map(oracle.fitting, (game.rows[:at], game.rows[: at + 1]))
            )
            rows = game.rules.rows - at
            least, total = oracle.least(before, rows), oracle.total(before, row["guess"], rows)
            to_come = 0 if row["guess"] == game.code else oracle.least(after, rows - 1) / len(after)
            assert oracle.total(before, row["best"], rows) == least
            assert row["cost"] == pytest.approx((total - least) / len(before))
            assert row["luck"] == pytest.approx(total / len(before) - 1 - to_come)


def said(review):
    tip = review["words"]["tip"]
    parts = [*review["words"]["lead"], tip["text"], tip["better"] and tip["better"]["label"]]
    return " ".join(str(part) for part in parts if part)


def test_a_winning_row_is_not_called_weak():
    review = game_of("7812", "6875", "7812").review()
    assert "Row 2 worked, but another row was safer." in said(review)
    assert str(review["words"]["rows"][1]["word"]) == "Lucky"
    luck = review["words"]["figures"][2]
    assert (str(luck["label"]), luck["tries"]) == ("Good luck saved", 1.65)


def test_giving_up_after_one_row_is_not_perfect_play():
    assert said(game_of("1256", "1234").review()) == (
        "The code was not cracked: play stopped after 1 row. It was going well. "
        "The pegs were lucky. Keep going! 12 codes still fitted the pegs."
    )


def test_a_row_on_offer_that_ignores_the_pegs_is_called_a_test():
    assert said(game_of("3176", "3174", "1872", "3175", "3176").review()).endswith(
        "Row 2 left 2 codes to choose from. Another row would have left only 1. "
        "Try this test instead, though it cannot be the code:"
    )


def shared(one, other):
    return sum(min(one.count(digit), other.count(digit)) for digit in set(one) - {"."})


def matches(one, other):
    return sum(map(str.__eq__, one, other))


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
    """From those rows and from no fewer. At step 2 the draft must also go against it."""
    fewer = combinations(range(1, len(game.rows) + 1), len(rows) - 1)
    if game.answer["step"] == 2:
        return all_of(game.by(rows), true) and not (drafts(game) & true).any()
    return all_of(game.by(rows), true) and not any(all_of(game.by(some), true) for some in fewer)


def is_best(game):
    guesses = [*(row.guess for row in game.rows), game.answer["guess"]]
    review = game_of(game.code, *guesses, level=game.level, doubles=game.doubles).review()
    return review["guesses"][-1]["cost"] == 0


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


def clash(game, last, earlier=()):
    """Those rows cannot all be true, and none of them can be spared from saying so."""
    rows = [*earlier, last]
    others = combinations(rows, len(rows) - 1)
    return not game.by(rows).any() and all(game.by(some).any() for some in others)


def wrong_rows(game):
    rows = enumerate(game.rows, 1)
    return [n for n, (guess, pegs) in rows if game.oracle.pegs(game.code, guess) != pegs]


def suspects(game):
    """With one slip, the rows without which the rest could be true."""
    numbers = set(range(1, len(game.rows) + 1))
    return [number for number in sorted(numbers) if game.by(numbers - {number}).any()]


TROUBLES = {
    "These pegs cannot all be true.": lambda g: not g.fitting.any(),
    "These pegs do not fit that code.": wrong_rows,
    "Row <N> cannot be right: no code gives that guess those pegs.": clash,
    "Row <N> contradicts rows? <ROWS>: no code fits (?:both|them all).": clash,
    "Row <ROWS> could be wrong. Tap it to correct it.": lambda g, rows: (
        rows == suspects(g) == [g.answer["wrong_row"]]
    ),
    "Rows <ROWS> could be wrong. Tap one to correct it.": lambda g, rows: (
        rows == suspects(g) and "wrong_row" not in g.answer
    ),
    "With that code, the pegs of rows? <ROWS> are wrong.": lambda g, rows: (
        rows == wrong_rows(g) and g.answer["wrong_row"] in rows
    ),
}


def test_the_companion_blames_only_rows_that_could_be_wrong(games):
    troubles = Claims(TROUBLES)
    for seed, played in enumerate(game for game in games if game.rows):
        chance, rows = Random(seed), list(played.rows)
        guess = rows[at := chance.randrange(len(rows))].guess
        rows[at] = Row(guess, played.oracle.pegs(chance.choice(played.oracle.guesses), guess))
        game, told = replace(played, rows=rows), seed % 3 == 0
        if not (wrong_rows(game) if told else not game.fitting.any()):
            continue
        answer = game.companion(code=game.code if told else None)
        for part in ("headline", "trouble") if told else ("headline", "trouble", "doubt"):
            troubles.check(answer[part], replace(game, answer=answer))
    assert troubles.never_said() == []


def points(game):
    return game.rules.rows - len(game.rows) if game.cracked else 0


def test_an_ending_is_true(games):
    endings = Claims({**ENDINGS, **NOT_CRACKED})
    for game in games:
        endings.check(game.view["ending"], game)
        assert game.view["points"] == points(game)
    assert endings.never_said() == []


def test_the_companion_ends_a_code_as_the_table_does(games):
    endings = Claims({**ENDINGS, **NOT_CRACKED})
    for game in games[:210]:
        followed = game.companion(given_up=not (game.cracked or game.ran_out))
        endings.check(followed["headline"], game)
        assert (followed["over"], followed["points"]) == (True, points(game))
    assert endings.never_said() == []


def elsewhere(game):
    return shared(game.code, game.guess) - matches(game.code, game.guess)


def scoop_claims(claims):
    """Each is said of the scoop in its `place`, from 0."""
    return {
        pattern: lambda g, digit, check=check: (
            digit == g.guess[g.place] and check(g, digit, g.code[g.place] == digit)
        )
        for pattern, check in claims.items()
    }


MEANINGS = {
    **scoop_claims(
        {
            "<FLAVOUR>: in the right place.": lambda g, digit, here: here,
            "<FLAVOUR>: in the code, but elsewhere.": lambda g, d, here: d in g.code and not here,
            "<FLAVOUR>: not in the code.": lambda g, digit, here: digit not in g.code,
            "<FLAVOUR> again: the code has no more of it, so no peg.": lambda g, digit, here: (
                not here and 0 < g.code.count(digit) < g.guess.count(digit)
            ),
        }
    ),
    "None of these flavours is in the code.": lambda g: not shared(g.code, g.guess),
    "<N> scoops? (?:is|are) in the right place.": lambda g, n: n == matches(g.code, g.guess),
    "<N> scoops? (?:is|are) in the code, but elsewhere.": lambda g, n: n == elsewhere(g),
    "A scoop of the code earns one peg at most.": lambda g: len(set(g.guess)) < len(g.guess),
    "Pegs do not say which scoops.": lambda g: not g.rules.positional and g.guess != g.code,
}


def test_pegs_mean_what_they_are_said_to(games):
    meanings = Claims(MEANINGS)
    for game in games:
        for number, row in enumerate(game.rows, 1):
            rules = {"flavours": list(game.view["flavours"]), "positional": game.rules.positional}
            lines = ask(GAME, {"topic": "pegs", **rules, **row._asdict()})
            for place, line in enumerate(lines):
                meanings.check(line["text"], replace(game, row=number, place=place))
    assert meanings.never_said() == []


def test_a_view_explains_its_pegs_in_the_flavours_in_play_until_the_game_is_over():
    state = start(GAME, set_up(GAME, {"level": "junior", "aside": list(FLAVOURS)[:4]}, seats=2))
    state, viewer = play(GAME, state, {"code": "123"}, {"guess": "142"}), Viewer(frozenset({1}))
    [meaning] = GAME.view(state, viewer, 0)["meanings"]
    assert [(line["peg"], str(line["text"])) for line in meaning] == [
        ("X", "blueberry: in the right place."),
        (".", "mint: not in the code."),
        ("O", "chocolate: in the code, but elsewhere."),
    ]
    assert GAME.view(GAME.stop(state, 2), viewer, 2)["meanings"] == []
