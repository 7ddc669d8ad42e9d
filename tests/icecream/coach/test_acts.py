"""What a hint acts out is true of every code that fits."""

from random import Random

from parlour.icecream import Rules
from parlour.icecream.coach.acts import ACTED
from parlour.icecream.coach.hints import Position, hint
from parlour.icecream.flavours import FLAVOURS
from parlour.icecream.rules import Row

HOLDS = {
    "at": lambda code, flavour, places: code[places[0]] == flavour,
    "not_at": lambda code, flavour, places: code[places[0]] != flavour,
    "absent": lambda code, flavour, places: flavour not in code,
    "present": lambda code, flavour, places: flavour in code,
    "twice": lambda code, flavour, places: code.count(flavour) > 1,
    "not_twice": lambda code, flavour, places: code.count(flavour) < 2,
}


def test_with_pegs_by_place_every_deduction_is_acted_out_and_truly():
    chance, seen = Random(1), set()
    levels = Rules.for_level("junior"), Rules.for_level("easy"), Rules.for_level("easy", True)
    for rules in levels * 30:
        code, guesses = rules.random_code(chance), rules.guesses()
        draft, *tried = chance.sample(guesses, chance.randint(2, 4))
        rows = [Row(guess, rules.pegs(code, guess)) for guess in tried]
        fitting = [c for c in rules.codes() if all(rules.pegs(c, g) == p for g, p in rows)]
        position = Position(rules, rows, list(FLAVOURS.values())[: rules.flavours], draft)
        checked, deduced = hint(position, 2), hint(position, 3)
        for remark in [deduced, *deduced["others"], *([checked] if "act" in checked else [])]:
            kind, flavour, places, actor = remark["act"].values()
            seen.add(kind)
            assert all(HOLDS[kind](each, flavour, places) for each in fitting)
            if kind not in ("at", "not_at"):
                open_to_it = {at for c in fitting for at, d in enumerate(c) if d == flavour}
                assert places == sorted(open_to_it)
            if actor:
                assert actor["row"] + 1 in remark["rows"]
                assert tried[actor["row"]][actor["place"]] == flavour
    assert seen == set(ACTED.values())
