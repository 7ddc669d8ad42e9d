"""What a new game starts with, and the terms that a stored one is played on."""

from collections.abc import Sequence
from random import Random

from parlour.core.game import Occasion
from parlour.core.rating import carried_on
from parlour.core.shapes import whole_number
from parlour.core.text import t
from parlour.icecream.deduction import attempt
from parlour.icecream.deduction.attempt import DealtRiddle
from parlour.icecream.deduction.ladder import STEPS
from parlour.icecream.even import footings_for
from parlour.icecream.formats import (
    IceCreamOptions,
    IceCreamSetup,
    IceCreamView,
    PuzzleSetup,
    stored_rules,
)
from parlour.icecream.match import Footing
from parlour.icecream.rules import Rules
from parlour.icecream.terms import PUZZLE, Terms, flavours_in_play, own_rules
from parlour.refusal import Malformed


def new_setup(options: IceCreamOptions, occasion: Occasion, chance: Random) -> IceCreamSetup:
    rating = carried_on(occasion.recent, STEPS)
    if options.puzzle:
        _check_alone(options, occasion)
        setup = puzzle_setup(attempt.deal_from_ladder(options.puzzle, occasion, chance))
    elif options.endless:
        _check_alone(options, occasion)
        rating = rating or attempt.first_rating(occasion)
        setup = puzzle_setup(attempt.deal_endless(rating, chance))
    elif options.levels is not None:
        setup = _own_levels(options, occasion)
    else:
        setup = _dealt_match(options, occasion, chance)
    if occasion.one_device:
        setup["one_device"] = True
    if rating:
        setup["rating"] = (rating.height, rating.misses)
    return setup


def match_setup(
    terms: Terms, seats: int, rounds: int, first: int, codes: list[str]
) -> IceCreamSetup:
    return {
        "level": terms.level,
        "doubles": terms.doubles,
        "rules": stored_rules(terms.rules),
        "devilish": terms.devilish,
        "flavours": list(terms.flavours),
        "seats": seats,
        "rounds": rounds,
        "first": first,
        "codes": codes,
    }


def even_setup(footings: Sequence[Footing], rounds: int, first: int) -> IceCreamSetup:
    terms = Terms.of(Rules.for_level(footings[0]["level"]))
    return {**match_setup(terms, len(footings), rounds, first, []), "footings": list(footings)}


def puzzle_setup(puzzle: PuzzleSetup) -> IceCreamSetup:
    riddle = DealtRiddle.of(puzzle).riddle
    return {
        "level": PUZZLE,
        "doubles": False,
        "flavours": list(flavours_in_play(riddle.rules)),
        "seats": 1,
        "rounds": 1,
        "first": 0,
        "codes": [riddle.code],
        "puzzle": puzzle,
    }


def match_terms(setup: IceCreamSetup) -> Terms:
    """A match's view has the same fields."""
    level, stored = setup["level"], setup.get("rules")
    rules = own_rules(stored) if stored else Rules.for_level(level, setup["doubles"])
    return Terms(level, rules, tuple(setup["flavours"]), setup.get("devilish", False))


def guessers_rules(view: IceCreamView, guesser: int) -> Rules:
    footings = view["footings"]
    return Rules.for_level(footings[guesser]["level"]) if footings else view["rules"]


def _own_levels(options: IceCreamOptions, occasion: Occasion) -> IceCreamSetup:
    levels, rounds = options.levels or [], options.rounds
    if len(levels) != occasion.seats or occasion.seats < 2:
        raise Malformed(t("Own levels need two players or more, and one level for each."))
    if options != IceCreamOptions(levels=levels, rounds=rounds, first=options.first):
        raise Malformed(t("With own levels, only the rounds and who sets first can be chosen."))
    first = whole_number(range(occasion.seats), options.first, "first")
    return even_setup(footings_for(levels), rounds, first)


def _dealt_match(options: IceCreamOptions, occasion: Occasion, chance: Random) -> IceCreamSetup:
    terms, seats = options.terms, occasion.seats
    if terms.devilish and seats > 1:
        raise Malformed(t("The devilish setter plays against one guesser, alone or in a race."))
    rounds = 1 if occasion.contest else options.rounds
    first = whole_number(range(seats), options.first, "first")
    dealt = rounds if seats == 1 and not terms.devilish else 0
    codes = [terms.rules.random_code(chance) for _ in range(dealt)]
    return match_setup(terms, seats, rounds, first, codes)


def _check_alone(given: IceCreamOptions, occasion: Occasion) -> None:
    levels = None, "easy"
    bare = [
        IceCreamOptions(level, puzzle=given.puzzle, endless=not given.puzzle) for level in levels
    ]
    if given not in bare or occasion.seats > 1:
        raise Malformed(t("A puzzle is for one player, and takes no other options."))
