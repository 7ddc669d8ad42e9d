"""The same application in CPython and in Pyodide, whose integers in C have only 32 bits.

What is tried follows from the declared types. So a new operation, option, action or question is
tried unasked, or fails here until it has an example.
"""

import json
from contextlib import closing
from functools import cache, partial
from random import Random
from typing import get_args

import pytest
from anyio.from_thread import start_blocking_portal
from hypothesis import given

from parlour import fields
from parlour.core.shapes import fields_of
from parlour.icecream.rules import ALL_LEVELS, Rules
from parlour.languages import language
from parlour.network.assignment.workbooks import exercise
from parlour.network.table import Choices
from parlour.registry import GAMES
from tests.support import contract
from tests.support.browsing import Visits
from tests.support.chance import seed_the_system
from tests.support.devices import OPERATIONS
from tests.support.junk import JUNK_OBJECTS
from tests.support.sites import FileServer
from tests.support.students import filled, saved
from tests.support.tables import FRUIT
from tests.support.two_pythons import TODAY, Both, InCPython, InPyodide, is_refusal
from tests.support.variations import LARGE, variations

pytestmark = pytest.mark.real_browser
every_game = pytest.mark.parametrize("game", GAMES)
TABLE = "size;kind;day;ripe\n" + "".join(
    f"{n},5;{'żab'[n % 3]};2040-06-{n + 1:02};{n % 2}\n" for n in range(8)
)
SQUARES = ["AABB", "AABB"]
CLEAR = [{"path": path} for path in fields.deal(level=1, seed=1).solution]


@pytest.fixture(scope="module")
def pyodide(browser):
    with FileServer() as host, closing(Visits(browser, host.url)) as visits:
        page = visits.open(service_workers="block")
        # The page is told only that something went wrong.
        page.on("pageerror", print)
        page.goto(f"{host.url}/")
        yield InPyodide(page)


@pytest.fixture
def both(pyodide, sqlite, monkeypatch, request):
    with start_blocking_portal() as portal:
        cpython = InCPython(sqlite, portal)
        pyodide.wipe()
        # A new seed, so that both draw from its start, and CPython repeats no id.
        seed = f"both in {request.node.name}"
        seed_the_system(seed, monkeypatch.setattr)
        pyodide.evaluate(f"chance.seed_the_system({seed!r})")
        yield Both(cpython, pyodide)


@pytest.fixture(autouse=True)
def large_numbers(monkeypatch, sample):
    monkeypatch.setattr("tests.support.variations.LARGE", sample(LARGE[-1:], for_a_release=LARGE))


def try_all(kinds, usual, examples, attempt):
    """Both hosts must agree on each variation, and every field must be accepted in one."""
    accepted = set(plain := usual())
    assert not is_refusal(answer := attempt(plain)), answer
    for name, value in variations(kinds, examples):
        if not is_refusal(attempt(usual() | {name: value})):
            accepted.add(name)
    assert accepted == set(kinds), "Give an example that is accepted"


def move(both, view, **action):
    moved = both("move", id=view["id"], turn=view["turn"], action=action)
    assert not is_refusal(moved), moved
    return moved


def begun(both, game="icecream", **options):
    players = [{} for _ in options.get("levels", [None])]
    return both("start", game=game, options=options, players=players)


def ended(both, game="icecream", **options):
    """Given up after one move."""
    view = begun(both, game, **options)
    if "puzzle" not in options:
        view = move(both, view, **contract.LEGAL_ACTION[game](view, Random(1)))
    return move(both, view, give_up=True)


# The contract


@pytest.mark.parametrize("game", contract.ALL)
def test_the_rules_keep_their_promises(pyodide, game):
    assert pyodide.evaluate("sys.maxsize") == 2**31 - 1
    for promise in contract.PROMISES:
        pyodide.evaluate(f"contract.PROMISES[{promise!r}](contract.ALL[{game!r}])")


@every_game
@given(junk=JUNK_OBJECTS)
def test_junk_is_refused_alike(pyodide, game, junk):
    there = f"contract.try_junk(contract.ALL[{game!r}], json.loads({json.dumps(junk)!r}))"
    assert pyodide.evaluate(there) == contract.try_junk(GAMES[game], junk)


@every_game
def test_a_day_of_play(both, game):
    answers = contract.day_of_play(both, GAMES[game], Random(6), TODAY)
    assert [answer["finished"] for answer in answers if "'streak'" in str(answer)] == [False, True]


# Operations


def after_a_game(both, **arguments):
    ended(both)
    return arguments


def against_the_computer(both):
    players = [{"computer": "perfect"}, {}]
    view = both("start", game="icecream", players=players)
    return {"id": view["id"], "turn": view["turn"]}


def a_second_profile(both):
    return {"id": both("add_profile", picture=3)[0]["id"]}


def progress_file(both):
    for game in GAMES:
        ended(both, game)
    file = json.dumps(both("export") | {"others": []}).encode()
    both("add_profile", picture=3)
    return {"data": file}


def lesson(both):
    return {
        "data": json.dumps(both("network_preset", name="xor")["lesson"] | {"steps": 5}).encode()
    }


def handed_in(both):
    work = saved(filled(exercise("Ada", 1, language("en"))))
    return {"data": json.dumps([["Ada.xlsx", len(work)]]).encode() + b"\n" + work}


def a_link(both):
    games = [ended(both, game)["id"] for game in GAMES]
    return both("make_link", name="Ārija", games=games)["link"]


TASKS = {"tasks": [{"game": "icecream", "puzzle": 1}, {"game": "fields", "level": 4}]}


def a_class(both, **arguments):
    return {
        "code": both("make_class_by_link", name="4B", pupils=["Ada", "Jo"])["code"],
        **arguments,
    }


def homework(both, **arguments):
    return {"code": both("set_homework_by_link", **a_class(both, order=TASKS))["code"], **arguments}


def homework_link(both):
    return {"link": both("set_homework_by_link", **a_class(both, order=TASKS))["link"]}


def own_homework(both):
    code = both("open_homework", **homework_link(both))["code"]
    both("give_name", code=code, name="Ada")
    return {"code": code}


def done_homework(both):
    """Its games' ids come from the player's, which each host chooses for itself."""
    own = own_homework(both)
    for task in (1, 2):
        ids = [each["game_id"] for each in both.apart("next_own_task", **own, task=task)]
        both.each("move", [{"id": id, "turn": 0, "action": {"give_up": True}} for id in ids])
    return own


def taken_homework(both):
    both("take_hand_ins", text=both("hand_in", **(own := done_homework(both)))[0])
    return own


def taught(both, **arguments):
    return {"code": taken_homework(both)["code"][:8], **arguments}


def a_sender(both):
    return (of := taught(both)) | {"sender": both("see_term", **of)["senders"][0]["sender"]}


CLASS = {"data": "Łucja".encode(), "seed": 1}
SHAPE = {"inputs": 2, "hidden": 2, "outputs": 1}
# For each operation, arguments that it accepts, or a function that plays until it has some.
USUAL_ARGUMENTS = {
    "start": lambda both: {"game": "icecream", "players_of": begun(both)["id"]},
    "again": lambda both: {"id": ended(both, "fields")["id"]},
    "see": lambda both: {"id": begun(both)["id"]},
    "move": lambda both: {"id": begun(both)["id"], "turn": 0, "action": {"guess": "1122"}},
    "computer_move": against_the_computer,
    "replay": lambda both: {"id": ended(both)["id"]},
    "advice": lambda both: {"id": begun(both)["id"], "question": {"topic": "hint"}},
    "coach": {"game": "icecream", "question": {"topic": "companion"}},
    "daily": {"game": "icecream", "day": TODAY},
    "open_daily": {"game": "icecream", "day": TODAY},
    "me": after_a_game,
    "choices": lambda both: after_a_game(both, game="icecream"),
    "history": after_a_game,
    "statistics": after_a_game,
    "export": after_a_game,
    "load": progress_file,
    "preview_file": progress_file,
    "make_link": lambda both: {"name": "Ārija", "games": [ended(both, "fields")["id"]]},
    "offer_link": {"name": "Ārija", "game": "icecream"},
    "read_links": lambda both: {"text": a_link(both)},
    "see_challenge": lambda both: {"link": a_link(both)},
    "accept_challenge": lambda both: {"link": a_link(both)},
    "compare_goes": lambda both: {"link": a_link(both)},
    "draw_link": {"link": "https://parlour.example/żółw"},
    "read_names": {"data": "Łucja\nJo".encode()},
    "see_syllabus": {},
    "try_task": {"game": "icecream"},
    "make_class_by_link": {"name": "4B"},
    "edit_class": a_class,
    "delete_class": a_class,
    "add_pupils": partial(a_class, pupils=["Ārija"]),
    "rename_pupil": partial(a_class, number=2, name="Ārija"),
    "merge_pupils": partial(a_class, number=2, into=3),
    "remove_pupil": partial(a_class, number=2),
    "set_homework_by_link": partial(a_class, order=TASKS),
    "see_homework_by_link": homework,
    "redate_homework_by_link": partial(homework, due="2040-07-01"),
    "delete_homework_by_link": homework,
    "open_homework": homework_link,
    "see_own_homework": own_homework,
    "give_name": lambda both: own_homework(both) | {"name": "Ārija"},
    "next_own_task": own_homework,
    "hand_in": done_homework,
    "take_hand_ins": lambda both: {"text": both("hand_in", **done_homework(both))[0]},
    "see_by_link": lambda both: own_homework(both) and {},
    "match_sender": a_sender,
    "discard_sender": a_sender,
    "see_term": taught,
    "see_pupil": partial(taught, number=2),
    "propose_tasks": taught,
    "term_xlsx": taught,
    "room_results": homework,
    "results_csv": taken_homework,
    "results_xlsx": taken_homework,
    "see_class": taken_homework,
    "what_to_teach": taken_homework,
    "choose_level": {"level": "expert"},
    "see_parlour": after_a_game,
    "daily_days": {"game": "icecream"},
    "belongings": after_a_game,
    "delete_me": after_a_game,
    "profiles": {},
    "add_profile": {"picture": 1},
    "use_profile": a_second_profile,
    "edit_profile": {"picture": 1},
    "network_preset": {"name": "xor"},
    "network_working": SHAPE,
    "network_weights": SHAPE | {"examples": 4},
    "network_understanding": {"data": TABLE.encode()},
    "network_table": {"data": TABLE.encode()},
    "network_workbook": lesson,
    "assignment_names": {"data": "Imię;Nazwisko\nŁucja;Żak".encode("cp1250")},
    "assignment_summary": handed_in,
    "assignment_set": CLASS,
    "assignment_key": CLASS,
    "assignment_marks": handed_in,
    "assignment_workbook": handed_in,
}
OTHER_ARGUMENTS = {
    "game": GAMES,
    "options": [{}],
    "players": [[{"name": "Ārija"}, {"computer": "easy"}]],
    "nickname": ["Ārija"],
    "into": ["new"],
    "pupils": [["Ārija"]],
    "pupil": [2],
    "name": ["Ārija"],
    "seal": ["a secret"],
    "ticket": ["0123456789abcdef"],
    "day": ["0001-01-01", "9999-12-31"],
    "choices": ["{}"],
    "language": ["pl"],
    "sheet": ["A"],
}


@pytest.mark.parametrize("name", OPERATIONS)
def test_every_operation_with_every_argument(both, name):
    operation, usual = OPERATIONS[name], USUAL_ARGUMENTS[name]
    prepare = partial(usual, both) if callable(usual) else lambda: usual
    try_all(
        operation.arguments,
        # One that only reads leaves what was prepared for it as it is.
        cache(prepare) if operation.route.method == "GET" else prepare,
        OTHER_ARGUMENTS,
        lambda arguments: both(name, **arguments),
    )


def test_a_trial_chooses_the_same_rate_and_steps(both):
    assert "trial" in both("network_table", data=FRUIT)["lesson"]["notes"][0]


def test_every_choice_about_a_table(both):
    def attempt(choices):
        return both("network_understanding", data=TABLE.encode(), choices=json.dumps(choices))

    examples = {"sheet": ["A"], "target": [["kind"]], "ignore": [["day"]], "keep": [["day"]]}
    try_all(fields_of(Choices), dict, examples, attempt)


# What is each game's own

LARGEST = {"length": 6, "flavours": 10, "repeats": "any", "positional": True, "rows": 20}
OTHER_OPTIONS = {
    "icecream": {
        "level": ALL_LEVELS,
        "rules": [LARGEST],
        "aside": [[]],
        "first": [0],
        "levels": [["beginner", "expert"]],
    },
    "fields": {"board": [SQUARES]},
}


@every_game
def test_every_option(both, game):
    def attempt(options):
        if not is_refusal(view := begun(both, game, **options)):
            players = [{} for _ in view["players"]]
            carried_on = both("start", game=game, options=options, players=players, carry_on=True)
            for each in dict.fromkeys([view["id"], carried_on["id"]]):
                both("replay", id=move(both, both("see", id=each), stop=True)["id"])
            both("again", id=view["id"], options={"practice": True})
        return view

    try_all(fields_of(GAMES[game].options), dict, OTHER_OPTIONS[game], attempt)
    assert both("statistics")[game]["games"] == len(both("export")["games"])


def test_a_new_best_is_news_on_both(both):
    view = move(both, both("start", game="fields", options={"seed": 1}), **CLEAR[0])
    assert both("see", id=move(both, view, give_up=True)["id"])["new_best"]


def test_the_largest_board_of_the_largest_seed(both):
    deal = fields.deal(level=40, seed=2**53 - 1)
    view = begun(both, "fields", level=40, seed=2**53 - 1)
    for path in deal.solution:
        view = move(both, view, path=path)
    assert (view["status"], view["ending"]) == ("over", "won")


@pytest.mark.parametrize("strength", GAMES["icecream"].strengths)
def test_every_computer_player(both, strength):
    view = both("start", game="icecream", players=[{}, {"computer": strength}])
    view = move(both, view, random_code=True)
    while view["awaited"] == 1:
        view = both("computer_move", id=view["id"], turn=view["turn"])
    assert view["phase"] == "revealed"


# Games to start, each with its actions.
PLAYS = {
    "icecream": [
        (
            {"players": [{}, {}]},
            [{"code": "1234"}, {"guess": "1234"}, "next", "random_code", "give_up"],
        ),
        ({"options": {"rules": LARGEST, "devilish": True}}, [{"guess": "123490"}, "give_up"]),
    ],
    "fields": [
        ({"options": {"seed": 1}}, ["pause", "resume", *CLEAR, "next", "give_up"]),
        ({"options": {"seed": 1, "practice": True}}, [CLEAR[0], "undo", CLEAR[0], "retry"]),
    ],
}


@every_game
def test_every_action(both, game):
    made = set()
    for arguments, actions in PLAYS[game]:
        view = both("start", game=game, **arguments)
        for written in actions:
            action = {written: True} if isinstance(written, str) else written
            view = move(both, view, **action)
            made |= set(action)
    assert made == set(fields_of(GAMES[game].action))


# For each question: what makes the game that it is about, if any, and the fields that it needs.
USUAL_QUESTIONS = {
    ("icecream", "hint"): (begun, {}),
    ("icecream", "review"): (ended, {}),
    ("icecream", "reasoning"): (lambda both: begun(both, puzzle=1), {}),
    ("icecream", "solution"): (lambda both: ended(both, puzzle=1), {}),
    ("icecream", "companion"): (None, {}),
    ("icecream", "terms"): (None, {}),
    ("icecream", "pegs"): (
        None,
        {"flavours": ["mango", "mint"], "positional": True, "guess": "12", "pegs": "X."},
    ),
    ("icecream", "puzzles"): (None, {"grade": "gentle", "seed": 1}),
    ("icecream", "worksheet"): (None, {"rising": 1, "seed": 1}),
    ("icecream", "key"): (None, {"code": "1234", "guesses": ["1243", "5634"]}),
    ("icecream", "scores"): (None, {"seats": 2, "rounds": 2}),
    ("fields", "hint"): (lambda both: begun(both, "fields", practice=True), {}),
    ("fields", "clearable"): (lambda both: begun(both, "fields", practice=True), {}),
    ("fields", "review"): (lambda both: ended(both, "fields"), {}),
    ("fields", "par"): (lambda both: ended(both, "fields", level=36, seed=1), {}),
    ("fields", "best_line"): (lambda both: ended(both, "fields", level=4, seed=1), {}),
}
OTHER_FIELDS = {
    "level": ALL_LEVELS,
    "rules": [LARGEST],
    "aside": [[]],
    "duel": [0],
    "draft": ["1122"],
    "code": ["1234"],
    "flavours": [list(GAMES["icecream"].menu()["flavours"])],
    "rows": [[{"guess": "1234", "pegs": Rules.for_level("easy").pegs("1243", "1234")}]],
    "board": [SQUARES],
}
# Its searches get as far as their time allows, so two answers may differ.
AGAINST_THE_CLOCK = {"fields"}
QUESTIONS = {
    (name, get_args(fields_of(kind)["topic"].kind)[0]): fields_of(kind)
    for name, game in GAMES.items()
    for kind in game.adviser().questions
}


@pytest.mark.parametrize(("game", "topic"), QUESTIONS)
def test_every_question_with_every_field(both, game, topic):
    prepare, needed = USUAL_QUESTIONS[game, topic]
    operation, about = (
        ("advice", {"id": prepare(both)["id"]}) if prepare else ("coach", {"game": game})
    )

    def attempt(question):
        if game not in AGAINST_THE_CLOCK or topic == "par":
            return both(operation, **about, question=question)
        expected, got = both.apart(operation, **about, question=question)
        assert is_refusal(got) == is_refusal(expected), got
        return expected

    try_all(QUESTIONS[game, topic], lambda: {"topic": topic, **needed}, OTHER_FIELDS, attempt)
