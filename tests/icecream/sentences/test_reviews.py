"""Whatever a review says is true of the game's rows."""

from dataclasses import replace

import pytest

from parlour.icecream import Rules
from parlour.icecream.coach import advise, review_game
from parlour.icecream.coach.telling import tell
from parlour.languages import to_json
from tests.icecream.sentences.played import ENDINGS, game_of
from tests.support.claims import Claims


def cost(game):
    return game.answer["guesses"][game.row - 1]["cost"]


def is_exact(game):
    return game.answer["guesses"][game.row - 1]["exact"]


def could_win(game):
    return game.oracle.holds(game.before, game.guess)


def threw_away_the_last_row(game):
    return game.ran_out and not could_win(replace(game, row=len(game.rows)))


LEADS = {
    **ENDINGS,
    "The code was not cracked before the rows ran out.": lambda g: g.ran_out,
    "The code was not cracked: play stopped after <N> rows?.": lambda g, n: (
        not g.cracked and n == len(g.rows) < g.rules.rows
    ),
    "Perfect play!": lambda g: g.cracked and g.answer["cost"] == 0 and g.answer["exact"],
    "Very close to perfect play.": lambda g: (
        g.cracked and 0 < g.answer["cost"] < 0.25 and g.answer["exact"]
    ),
    "Good play.": lambda g: g.cracked and g.answer["cost"] < 1,
    "It was going well.": lambda g: not (g.cracked or g.ran_out) and g.answer["cost"] < 1,
    "There were stronger rows to play.": lambda g: g.answer["cost"] > 0,
    "Luck made little difference.": lambda g: abs(g.answer["luck"]) < 0.3,
    "The pegs were lucky.": lambda g: g.answer["luck"] > 0,
    "The pegs were unlucky.": lambda g: g.answer["luck"] < 0,
}
ESTIMATES = {
    "Very good play.": lambda g: g.cracked and g.answer["cost"] < 0.25,
    "There were too many codes to be sure, so this review is an estimate.": lambda g: (
        not g.answer["exact"]
    ),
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
    "Best": lambda g: cost(g) == 0 and g.offer is None and is_exact(g),
    "Lucky": lambda g: g.guess == g.code and g.before.sum() > 1,
    "Good": lambda g: (
        (cost(g) > 0 or not is_exact(g)) and cost(g) < 0.2 and g.left_by(g.guess) < g.before.sum()
    ),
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
    "Good play needs about": 1,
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


def check_reviews(games, leads, tips, offers, verdicts):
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


def test_a_review_says_what_happened(games, sample):
    claims = list(map(Claims, (LEADS, TIPS, OFFERS, VERDICTS)))
    check_reviews(games[: sample(700, for_a_release=None)], *claims)
    assert [each.never_said() for each in claims] == [[]] * 4


def test_a_review_of_large_rules_says_that_it_estimates(large_games):
    check_reviews(large_games, *map(Claims, (LEADS | ESTIMATES, TIPS, OFFERS, VERDICTS)))
    for game in (game for game in large_games if game.rows):
        words = game.review()["words"]
        assert "estimate" in str(words["lead"][-1])
        assert "best" not in f"{words['key']} {words['figures'][0]['label']}".lower()


def test_following_every_estimate_is_not_called_perfect():
    game = game_of("18273", level="master")
    while not game.cracked:
        guesses = [*(row.guess for row in game.rows), game.companion()["guess"]]
        game = game_of(game.code, *guesses, level="master")
    review = game.review()
    assert (review["cost"], str(review["words"]["lead"][1])) == (0, "Very good play.")
    verdicts = [str(row["word"]) for row in review["words"]["rows"]]
    assert (verdicts[0], verdicts[-1]) == ("Good", "Best")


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


def test_too_few_rows_make_no_bad_row_look_cheap():
    classic, guesses = Rules.for_level("classic"), ["1111", "2222", "3333", "4456"]
    short = replace(classic, rows=4)
    review, usual = (review_game(rules, "6654", guesses) for rules in (short, classic))
    assert (review.par, review.cost) == (usual.par, usual.cost)
    assert str(tell(short, review).words["lead"][1]) == "There were stronger rows to play."
    good = []
    for _ in range(4):
        good.append(advise(classic, [(row, classic.pegs("6654", row)) for row in good]).guess)
    lead = tell(short, review_game(short, "6654", good)).words["lead"]
    assert "going well" not in str(lead[1])


def test_the_devilish_setter_is_not_called_luck():
    rules = Rules.for_level("classic")
    review = review_game(rules, "4356", ["1122", "3344", "5566", "4356"])
    said = to_json(tell(rules, review, devilish=True).words, "en")
    assert "luck" not in said.lower().replace("there was no luck", "").replace('"lucky"', "")
    assert "Best play" not in said
