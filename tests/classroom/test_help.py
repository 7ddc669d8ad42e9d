"""Help follows a puzzle from go to go and from device to device, and the teacher sees it."""

import pytest

from tests.support.rooms import Guest
from tests.support.servers import ok

CODE_PUZZLE, BOARD_PUZZLE = {"game": "icecream", "puzzle": 5}, {"game": "fields", "puzzle": 3}


def ask(pupil, view, topic):
    ok(pupil.device.post(f"/api/games/{view['id']}/advice", json={"topic": topic}))


def sees_the_code(pupil, lost):
    assert "code" in lost


def reviews(pupil, lost):
    ask(pupil, lost, "review")


def practises_with_a_hint(pupil, lost):
    again = pupil.device.post(f"/api/games/{lost['id']}/again", json={"practice": True})
    ask(pupil, ok(again, 201), "hint")


def set_task(server, task):
    host = Guest.set_homework(server.player(), [task])
    return host, host.invite(server.player(), "Anna")


def accounts(host):
    return [", ".join(each["work"][0]["account"]) for each in host.do("GET", "/class")["pupils"]]


@pytest.mark.parametrize("goes_home", [False, True])
@pytest.mark.parametrize(
    ("task", "gets_help"),
    [(CODE_PUZZLE, sees_the_code), (BOARD_PUZZLE, reviews), (BOARD_PUZZLE, practises_with_a_hint)],
)
def test_another_go_after_help_is_helped(server, task, gets_help, goes_home):
    host, anna = set_task(server, task)
    gets_help(anna, anna.device.move(anna.next_task(), give_up=True))
    if goes_home:
        code, anna = anna.room()["personal_code"], Guest(server.player(), host.code)
        anna.do("POST", "/resume", personal_code=code)
    again = anna.next_task(task=1, again=True)
    assert again["hinted"]
    assert (again["rung"]["puzzle"] if "rung" in again else again["puzzle"]["number"]) == task[
        "puzzle"
    ]
    anna.solve(server, again)
    assert accounts(host) == [
        "done (helped), 2 goes, 1 try, had seen the answer, or a hint in another game"
    ]
    assert host.csv()[1] == "Anna,1,2,0,done (helped),2,1,0"


def test_a_board_that_is_taken_back_after_its_review_is_helped(server):
    host, anna = set_task(server, BOARD_PUZZLE)
    view = anna.next_task()
    first = server.setup_of(view)["deal"]["solution"][0].split()
    lost = anna.device.move(anna.device.move(view, path=first), give_up=True)
    reviews(anna, lost)
    anna.solve(server, anna.device.move(lost, retry=True))
    assert host.csv()[1] == "Anna,1,1,0,done (helped),1,2,0"


def test_a_hint_counts_once_though_it_helps_the_next_go_too(server):
    host, anna = set_task(server, BOARD_PUZZLE)
    first = anna.next_task()
    ask(anna, first, "hint")
    anna.device.move(first, give_up=True)
    assert anna.solve(server, anna.next_task(task=1, again=True))["hinted"]
    assert accounts(host) == ["done (helped), 2 goes, 1 try, 1 hint"]


@pytest.mark.parametrize("task", [BOARD_PUZZLE, {"game": "icecream"}], ids=["board", "new code"])
def test_giving_up_is_no_help_where_it_shows_nothing_of_the_next_go(server, task):
    host, anna = set_task(server, task)
    anna.device.move(anna.next_task(), give_up=True)
    assert not anna.solve(server, anna.next_task(task=1, again=True))["hinted"]
    assert accounts(host) == ["done, 2 goes, 1 try, 0 hints"]


def test_help_leaves_a_shared_computer_with_its_pupil(any_server):
    host, school = set_task(any_server, CODE_PUZZLE)
    annas = school.room()["personal_code"]
    school.device.move(school.next_task(), give_up=True)
    school.do("POST", "/sign-out")
    school.do("POST", "/join", name="Ben")
    school.solve(any_server, school.next_task())
    assert accounts(host)[1] == "done, 1 try, 0 hints"
    school.do("POST", "/resume", personal_code=annas)
    assert school.next_task(task=1, again=True)["hinted"]
