"""Every claim of the class view, read back from its English and checked against the moves."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import groupby
from random import Random

from parlour import fields
from parlour.classroom.classwork.glance import Glance, class_table
from parlour.classroom.classwork.homework import OCCASION
from parlour.classroom.classwork.teaching import teaching_point
from parlour.classroom.classwork.work import Work, WorkedGame
from parlour.classroom.room import Member, Room, RoomPlan
from parlour.classroom.scoreboard import Scoreboard
from parlour.core.game import Move
from parlour.core.play.games import Games
from parlour.core.play.sitting import STOP
from parlour.core.play.store import Stores
from parlour.fields.subject import PlanningAhead
from parlour.icecream.rules import Rules
from parlour.icecream.subject import CodeBreaking
from parlour.registry import GAMES
from tests.support.claims import Claims, oracle_for

CLASSES, PUPILS = 120, 5
NOW, DUE = 100_000, 60_000
SUBJECTS = {"icecream": CodeBreaking(), "fields": PlanningAhead()}
PLAY = Games(GAMES, Stores(None, None, None), lambda: NOW, None)
GLANCE = Glance(PLAY, SUBJECTS)
EDGES = [
    "lucky wins",
    "some have not tried the hardest",
    "many slips, but seldom",
    *(f"{game}: too few slips" for game in SUBJECTS),
    *(f"{game}: every example would spoil" for game in SUBJECTS),
]


@dataclass
class Go:
    """What a simulated pupil did, noted as they did it."""

    pupil: int
    task: int
    game: str
    # Each guess, or the board before and after each path.
    steps: list = field(default_factory=list)
    # Of each step that could have been a slip: its place among the steps, and whether it was.
    slips: dict = field(default_factory=dict)
    ending: str | None = None
    undone: int = 0
    hints: int = 0
    helped: bool = False
    at: float = 0
    sitting: object = None

    @property
    def begun(self):
        return bool(self.steps or self.hints or self.ending == "gave up")

    @property
    def tries(self):
        return len(self.steps) if self.game == "icecream" else bool(self.steps) + self.undone

    def move(self, action, referee=False):
        self.sitting = self.sitting.after(Move(0, action, self.at, {}, referee))[0]

    @property
    def work(self):
        stored, outlook = self.sitting.stored, self.sitting.outlook()
        (standing,) = outlook.standings
        has_acted = any(not move.by_referee for move in self.sitting.moves)
        counts = standing.score, standing.done, has_acted, self.hints, self.helped
        times = self.sitting.moved_at, outlook.ends_at
        return Work(self.pupil, self.task, stored.id, self.game, *counts, *times, standing.summary)


def cut_off(lines):
    """How many sweets lie in a run of columns that has fewer than four of their colour."""
    columns = ["".join(column) for column in zip(*lines, strict=True)]
    runs = (
        sum(run)
        for colour in set("".join(lines)) - {"."}
        for _, run in groupby((column.count(colour) for column in columns), bool)
    )
    return sum(size for size in runs if size < 4)


def play_code(go, setup, care, patience, chance):
    rules, code = go.sitting.state.match.rules, setup["codes"][0]
    oracle = oracle_for(rules)
    given = list(go.sitting.state.puzzle.riddle.rows) if "puzzle" in setup else []
    while len(go.steps) < patience and not go.ending:
        rows = given or [(guess, oracle.pegs(code, guess)) for guess in go.steps]
        guess = chance.choice(oracle.codes)
        if chance.random() < care:
            guess = oracle.codes[chance.choice(oracle.fitting(rows).nonzero()[0])]
        if chance.random() < 0.05:
            guess = code
        if rows:
            go.slips[len(go.steps)] = any(oracle.pegs(guess, row) != pegs for row, pegs in rows)
        go.steps.append(guess)
        go.move({"guess": guess})
        go.ending = "solved" if guess == code else "lost" if len(go.steps) == rules.rows else None


def play_board(go, setup, care, patience, chance):
    board = fields.Board.parse("\n".join(setup["deal"]["board"]))
    known = [path.split() for path in setup["deal"]["solution"]] if chance.random() < care else []
    while len(go.steps) < patience and not go.ending:
        path = known.pop(0) if known else chance.choice(list(board.moves()))
        after = board.remove(path)
        if not cut_off(board.lines()):
            go.slips[len(go.steps)] = cut_off(after.lines()) > 0
        go.steps.append((board.lines(), after.lines()))
        go.move({"path": path})
        if after.left and not known and chance.random() < 0.15:
            go.move({"undo": True})
            go.undone += 1
        else:
            board = after
        go.ending = None if board.has_move() else "lost" if board.left else "solved"


def simulate(member, number, task, care, chance):
    """A pupil's goes at a task."""
    name, options = task
    game, at = GAMES[name], chance.choice([1000, DUE + 1, NOW - 601, NOW - 599])
    for _ in range(chance.choice([0, 1, 1, 2, 3])):
        go = Go(member.number, number, name, at=at, hints=chance.choice([0] * 12 + [1, 2]))
        go.helped = go.hints > 0 or chance.random() < 0.06
        setup = game.set_up(game.options(**options), OCCASION, chance)
        go.sitting = PLAY.lay(game, setup, [member.seat], at, room="ROOM")
        play = play_code if name == "icecream" else play_board
        play(go, setup, care, chance.choice([0, 2, 4, 20, 20]), chance)
        if not go.ending and (ending := chance.choice([None, "gave up", "stopped"])):
            go.ending = ending
            go.move(STOP if ending == "stopped" else {"give_up": True}, ending == "stopped")
        yield go
        if go.ending in (None, "solved"):
            return


def homework(chance):
    """The room, and the goes of its class."""
    tasks = [
        *({"game": "icecream", "level": level} for level in ("easy", "medium", "junior")),
        {"game": "icecream", "puzzle": chance.randint(1, 60)},
        *({"game": "fields", "puzzle": chance.randint(37, 48)} for _ in range(2)),
        {"game": "fields", "endless": True},
    ]
    plan = RoomPlan("homework", "", {"tasks": chance.sample(tasks, 4)}, 4, PUPILS, False, None)
    members = tuple(Member(n, f"player {n}", f"Pupil {n}", "plays") for n in range(1, PUPILS + 1))
    status = chance.choice(["playing", "over"])
    room = Room("ROOM", plan, 0, members, status, due_at=DUE if status == "over" else 2 * NOW)
    goes = []
    for member in members:
        care = chance.choice([0, 0.5, 1])
        for number, task in enumerate(plan.tasks, 1):
            goes += simulate(member, number, task, care, chance)
    return room, goes


def state_of(goes):
    if not any(go.begun for go in goes):
        return "not begun"
    if goes[-1].ending == "solved":
        return "done"
    return "stuck" if goes[-1].ending or NOW - goes[-1].at > 600 else "begun"


def total(goes, count):
    return sum(getattr(go, count) for go in goes if go.begun)


def is_state(state, *, late=False, helped=False):
    def holds(facts):
        room, goes = facts
        is_late = state_of(goes) == "done" and goes[-1].at > room.due_at
        return (state_of(goes), is_late, total(goes, "helped") > 0) == (state, late, helped)

    return holds


def cell_claims():
    return Claims(
        {
            **{state: is_state(state) for state in ("not begun", "begun", "stuck", "done")},
            **{rf"{s} \(helped\)": is_state(s, helped=True) for s in ("begun", "stuck", "done")},
            "done late": is_state("done", late=True),
            r"done late \(helped\)": is_state("done", late=True, helped=True),
            "<N> goes": lambda facts, n: total(facts[1], "begun") == n,
            "<N> tr(?:y|ies)": lambda facts, n: total(facts[1], "tries") == n,
            "0 hints": lambda facts: not total(facts[1], "helped"),
            "<N> hints?": lambda facts, n: total(facts[1], "hints") == n,
            "had seen the answer, or a hint in another game": lambda facts: (
                total(facts[1], "helped") and not total(facts[1], "hints")
            ),
        }
    )


def pegs_in(words):
    count = {colour: int(n) for n, colour in re.findall(r"(\d+) (brown|beige) peg", words)}
    assert count or words == "0 pegs"
    return "X" * count.get("brown", 0) + "O" * count.get("beige", 0)


def breaks(facts, row, earlier, would, got, place=None):
    go, step = facts
    setup = go.sitting.stored.setup
    oracle = oracle_for(Rules.for_level(setup["level"]))
    pegs = [oracle.pegs(code, go.steps[earlier - 1]) for code in (go.steps[step], *setup["codes"])]
    pegs = [(each[place - 1] if place else each).replace(".", "") for each in pegs]
    said = [pegs_in(would), pegs_in(got)]
    by_place = oracle.rules.positional == bool(place)
    return earlier < row == step + 1 and pegs == said and would != got and by_place


def answer_claims():
    cannot, had = r"Row <N> cannot be the code\. If it were,", r"<TEXT>\. But it got <TEXT>\."
    return Claims(
        {
            f"{cannot} row <N> would have got {had}": breaks,
            f"{cannot} scoop <N> of row <N> would have got {had}": (
                lambda facts, row, place, *rest: breaks(facts, row, *rest, place)
            ),
            r"The path cut off <N> sweets? of its own colour\. Sweets never move sideways, .*": (
                lambda facts, n: cut_off(facts[0].steps[facts[1]][1]) == n
            ),
        }
    )


def check_glance(room, goes, claims, seen):
    view = GLANCE.at_class(room, Scoreboard.of(room), [go.work for go in goes])
    states = defaultdict(list)
    for pupil, row in zip(view["pupils"], class_table(view)[1:], strict=True):
        own = [go for go in goes if go.pupil == pupil["number"]]
        for task, work in enumerate(pupil["work"], 1):
            at_task = [go for go in own if go.task == task]
            states[task].append(state_of(at_task))
            assert work["state"].replace("_", " ") == state_of(at_task)
            for claim in work["account"]:
                claims.check(claim, (room, at_task))
            label, *counts = row[4 * task :][:4]
            claims.check(label, (room, at_task))
            assert [n or 0 for n in counts] == [
                total(at_task, c) for c in ("begun", "tries", "hints")
            ]
        done = sum(go.ending == "solved" for go in own)
        assert row[1:4] == [done, total(own, "begun"), total(own, "hints")]
    most = max(each.count("stuck") for each in states.values())
    assert bool(view["hardest"]) == bool(most)
    if most:
        said = r"(\d+)\. .+: (\d+) stuck, of (\d+) who tried it\."
        task, stuck, tried = map(int, re.fullmatch(said, str(view["hardest"]["account"])).groups())
        assert stuck == states[task].count("stuck") == most
        assert tried == PUPILS - states[task].count("not begun")
        seen["some have not tried the hardest"] += tried < PUPILS


def spoils(room, go, goes):
    task = room.plan.tasks[go.task - 1]
    at_it = any(room.plan.tasks[other.task - 1] == task and not other.ending for other in goes)
    is_open = go.game == "icecream" or room.status == "playing" or at_it
    return not go.ending or ("puzzle" in task[1] and is_open)


def shows(example, go, step):
    before, after = example["before"], example["after"]
    if go.game == "fields":
        return (before["board"], after["board"]) == go.steps[step]
    guesses = [[row["guess"] for row in view["rows"]] for view in (before, after)]
    return guesses == [go.steps[:step], go.steps[: step + 1]]


def check_teaching(room, goes, game, claims, seen):
    studied = [go for go in goes if go.game == game and not go.helped]
    worked = [WorkedGame(go.pupil, go.task, go.sitting.stored, go.sitting.moves) for go in studied]
    names = {member.number: member.name for member in room.members}
    open_tasks = GLANCE.open_tasks(room, [go.work for go in goes])
    point = teaching_point(GAMES[game], SUBJECTS[game], worked, names, open_tasks, NOW)

    prone = {}
    for number in names:
        own = [list(go.slips.values()) for go in studied if go.pupil == number and go.slips]
        if game == "fields":
            chances, least, unit = [any(each) for each in own], 2, "boards"
        else:
            chances, least, unit = [slip for each in own for slip in each], 3, "guesses"
        is_often = 2 * sum(chances) >= len(chances)
        if sum(chances) >= least and is_often:
            prone[number] = f"{sum(chances)} of {len(chances)} {unit}"
        seen[f"{game}: too few slips"] += 0 < sum(chances) < least and is_often
        seen["many slips, but seldom"] += sum(chances) >= least and not is_often
    assert {p["number"]: str(p["evidence"]) for p in (point["pupils"] if point else ())} == prone
    if not point:
        return
    slips = [(go, n) for go in studied if go.pupil in prone for n in go.slips if go.slips[n]]
    harmless = [(go, step) for go, step in slips if not spoils(room, go, goes)]
    if example := point["example"]:
        source = next(each for each in harmless if shows(example, *each))
        claims.check(example["answer"], source)
        for view in (example["before"], example["after"]):
            assert not {"code", "solution"} & view.keys()
            assert not any([view["id"], view.get("seed"), view["players"][0]["name"]])
    else:
        # A move that ends its game would show the code or the solution.
        assert all(step == len(go.steps) - 1 or go.undone for go, step in harmless)
        seen[f"{game}: every example would spoil"] += not harmless


def test_all_that_the_class_view_claims_is_true_of_the_moves():
    chance, seen, cells, answers = Random(19), Counter(), cell_claims(), answer_claims()
    for _ in range(CLASSES):
        room, goes = homework(chance)
        check_glance(room, goes, cells, seen)
        for game in SUBJECTS:
            check_teaching(room, goes, game, answers, seen)
        for go in goes:
            seen["games"] += 1
            seen[go.game, go.ending, "with moves" if go.steps else "without"] += 1
            seen["lucky wins"] += go.game == "icecream" and go.ending == "solved" and not go.slips
    assert seen["games"] >= 2000
    # Each game unfinished, given up and stopped, with moves and without; and lost, and solved.
    assert sum(isinstance(kind, tuple) for kind in seen) == 2 * (3 * 2 + 2)
    assert [kind for kind in EDGES if not seen[kind]] == []
    assert cells.never_said() == answers.never_said() == []
