"""Homework by link, from the teacher's link to the teacher's view."""

import io
import json
from pathlib import Path
from random import Random

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.classroom.by_link.hand_in import reread
from parlour.core.links.format import read_link, write_link
from parlour.core.links.tokens import tokens_in
from parlour.core.play.games import DAY
from parlour.registry import GAMES
from tests.classroom.by_link.people import BOARD, CODE, Pupil, Teacher
from tests.core.links.players import Friend
from tests.support.contract import LEGAL_ACTION


def careless_week(pupil, begin, chance):
    """The same slips, hints and further goes, whichever way the tasks are dealt."""
    for task in range(1, 5):
        view = begin(task)
        if task == 2:
            pupil.must("advice", id=view["id"], question={"topic": "hint"})
        if view["game"] == "icecream":
            code = pupil.code_of(view)
            view = pupil.move(view, *[{"guess": code[1:] + code[0]}] * 4)
        if task == 3:
            pupil.move(view, {"give_up": True})
            view = begin(task, again=True)
        if view["game"] == "fields":
            view = pupil.move(view, LEGAL_ACTION["fields"](view, chance), {"retry": True})
        if task < 4:
            pupil.win(view)


def without(keys, found):
    if isinstance(found, dict):
        return {key: without(keys, value) for key, value in found.items() if key not in keys}
    return [without(keys, each) for each in found] if isinstance(found, list) else found


def test_the_teacher_sees_what_a_server_would_show(site):
    tasks, teacher, served = [CODE, BOARD, CODE, CODE], Teacher(site, "Ann", "Ben"), Friend(site)
    group = served.must("make_class", name="4B", pupils=["Ann", "Ben"])
    plan = {"class": group["code"], "tasks": tasks, "title": "Week 1"}
    room = served.must("make_room", kind="homework", plan=plan)["code"]
    homework, ann = teacher.set(*tasks), Friend(site)
    ann.must("enter_class", class_code=group["code"], code=group["pupils"][0]["code"])

    def begin(task, **more):
        return ann.must("see", id=ann.must("next_task", code=room, task=task, **more)["game_id"])

    careless_week(ann, begin, Random(1))
    pupil = Pupil(site, homework, "ann")
    careless_week(pupil, pupil.task, Random(1))
    teacher.take(pupil.hand_in())

    def seen(by, class_code, code):
        views = [by.must(name, code=code) for name in ("see_class", "what_to_teach")]
        views += [by.must("see_pupil", code=class_code, number=2)]
        views += [by.must("propose_tasks", code=class_code)]
        book = by.run(by.operations["term_xlsx"].perform(by.app, by, {"code": class_code}))
        sheets = [list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(book))]
        return without({"code", "game_id", "earlier", "example"}, views), sheets

    by_link = seen(teacher, teacher.code, homework["code"])
    assert by_link == seen(served, group["code"], room)
    glance, [fault, *_], *_ = by_link[0]
    labels = [work["label"] for work in glance["pupils"][0]["work"]]
    assert labels == ["done", "done (helped)", "done", "begun"]
    assert (fault["game"], fault["pupils"][0]["name"]) == ("icecream", "Ann")


def test_a_handed_in_game_is_replayed_and_reviewed_and_earns_its_reader_nothing(site):
    teacher = Teacher(site, "Ann")
    homework = teacher.set()
    before = teacher.must("export")
    teacher.take(Pupil(site, homework, "Ann").solve(1, 2))
    for work in teacher.must("see_class", code=homework["code"])["pupils"][0]["work"]:
        *_, last = teacher.must("replay", id=work["game_id"])
        assert (last["score"], last["players"][0]["name"]) == (work["score"], "Ann")
        teacher.must("advice", id=work["game_id"], question={"topic": "review"})
        assert teacher("move", id=work["game_id"], turn=0, action={"stop": True})["refused"] == 404
        assert Teacher(site)("replay", id=work["game_id"])["refused"] == 404
    assert without({"papers"}, teacher.must("export")) == without({"papers"}, before)


@pytest.mark.parametrize("order", [(0, 1, 1), (1, 0, 1)])
def test_the_same_hand_in_counts_once_and_a_later_one_adds(site, order):
    teacher = Teacher(site, "Ann")
    pupil = Pupil(site, homework := teacher.set(), "Ann")
    begun = pupil.move(pupil.task(1), {"guess": "1111"})
    early = pupil.solve(2)
    pupil.win(begun)
    links = early, pupil.hand_in()
    news = [teacher.take(links[n])["taken"][0]["news"] for n in order]
    assert news == [True, order[0] == 0, False]
    [seen] = teacher.must("see_class", code=homework["code"])["pupils"]
    assert [(w["state"], w["goes"], w["tries"]) for w in seen["work"]] == [
        ("done", 1, 2),
        ("done", 1, 1),
    ]


def test_a_name_is_matched_only_where_there_is_no_doubt(site):
    teacher = Teacher(site, "Ann", "Ben K", "Ben", "Ārčī")
    homework = teacher.set()
    pupils = [Pupil(site, homework, name) for name in ("ANN", "Ann", "Ben", "arci", "<b>Zed")]
    taken = teacher.take(pupils[0].solve(1), *(pupil.solve(2) for pupil in pupils[1:]))["taken"]
    assert [each["waits"] for each in taken] == [False, True, True, True, True]
    assert teacher.done() == {"Ann": [1], "Ben K": [0], "Ben": [0], "Ārčī": [0]}
    asked = {each["name"]: each for each in teacher.waiting()}
    assert {name: each["likeliest"] for name, each in asked.items()} == {
        "Ann": 2,
        "Ben": 4,
        "arci": 5,
        "<b>Zed": None,
    }

    def match(name, operation="match_sender", **whose):
        return teacher(operation, code=teacher.code, sender=asked[name]["sender"], **whose)

    match("Ann", pupil=2), match("Ben", pupil=4), match("<b>Zed", new=True)
    assert match("<b>Zed", new=True)["refused"] == 409
    match("arci", "discard_sender"), match("Ben"), match("Ben", pupil=3)
    # The match holds next week.
    pupils[2].open(teacher.set(CODE))
    teacher.take(pupils[2].solve(1))
    assert teacher.waiting() == []
    assert teacher.done() == {
        "Ann": [2, 0],
        "Ben K": [1, 1],
        "Ben": [0, 0],
        "Ārčī": [0, 0],
        "<b>Zed": [1, 0],
    }


def test_a_class_with_no_list_takes_whoever_hands_in_and_its_roll_can_be_mended(site):
    teacher = Teacher(site)
    homework = teacher.set()
    links = [Pupil(site, homework, name).solve(n) for name, n in [("Jo", 1), ("Joe", 2), ("X", 1)]]
    teacher.take(*links)
    assert teacher.done() == {"Jo": [1], "Joe": [1], "X": [1]}
    teacher.must("merge_pupils", code=teacher.code, number=2, into=3)
    teacher.must("remove_pupil", code=teacher.code, number=4)
    teacher.must("rename_pupil", code=teacher.code, number=3, name="Joanna")
    assert (teacher.done(), teacher.number_of("Joanna")) == ({"Joanna": [2]}, 3)
    assert tokens_in(links[2])[0] not in json.dumps(teacher.must("export"))
    assert teacher.must("belongings") == ["The class 4B, with all that was handed in"]
    teacher.must("delete_class", code=teacher.code)
    assert teacher.must("export")["papers"] == {}


def test_bad_links_in_a_paste_are_named_and_the_rest_load(site):
    teacher = Teacher(site, "Ann", "Ben")
    homework = teacher.set(CODE, {"game": "icecream", "level": "junior"})
    ann, ben = (Pupil(site, homework, name).solve(n) for name, n in [("Ann", 1), ("Ben", 2)])
    stranger = Pupil(site, Teacher(site).set(), "Cy").solve(1)
    cheat = reread(GAMES, *tokens_in(ben))
    [easier] = cheat._replace(goes=[cheat.goes[0]._replace(task=1)]).tokens()
    chat = f"Do this: {homework['link']}", f"Ben: {ben[:-9]}", f"({ann}).", stranger, f"#{easier}"
    result = teacher.take(*chat)
    assert [reason[:40] for reason in result["refused"]] == [
        "“Ben:”: This link is damaged or cut shor",
        "Link 4: This is Cy’s work for a class th",
        "Link 5: Ben’s link has a game that was n",
    ]
    assert teacher.done() == {"Ann": [1], "Ben": [0]}
    assert teacher("take_hand_ins", text=homework["link"])["refused"] == 422
    assert teacher("open_homework", link=ann)["refused"] == 422
    assert teacher("see_challenge", link=ann)["refused"] == 422
    assert teacher.scores(ann) == [9]
    teacher.must("delete_homework_by_link", code=homework["code"])
    assert "homework that was deleted" in teacher.take(ann)["refused"][0]


def test_own_rules_and_the_devil_travel_too(site):
    teacher = Teacher(site, "Ann")
    rules = {"length": 2, "flavours": 3, "repeats": "any", "positional": False, "rows": 9}
    tasks = [{"game": "icecream", "rules": rules, "devilish": devil} for devil in (False, True)]
    pupil = Pupil(site, teacher.set(*tasks), "Ann")
    for task in (1, 2):
        view, guesses = pupil.task(task), (a + b for a in "123" for b in "123")
        while view["status"] == "playing":
            view = pupil.move(view, {"guess": next(guesses)})
    assert teacher.take(pupil.hand_in())["refused"] == []
    assert teacher.done() == {"Ann": [2]}


def test_late_work_is_marked_until_the_day_is_moved(site):
    teacher = Teacher(site, "Ann")
    pupil = Pupil(site, first := teacher.set(due="2027-03-29"), "Ann")
    site.clock.advance(3 * DAY)
    teacher.take(pupil.solve(1))

    def label():
        return teacher.must("see_class", code=first["code"])["pupils"][0]["work"][0]["label"]

    assert label() == "done late"
    teacher.must("redate_homework_by_link", code=first["code"], due="2027-04-09")
    assert label() == "done"
    pupil.open(teacher.must("see_homework_by_link", code=first["code"]))
    again = pupil.open(first)
    assert (again["last_day"], again["tasks"][0]["state"]) == ("2027-04-09", "done")


def test_children_at_one_device_each_keep_their_own_work(site):
    teacher = Teacher(site)
    tablet = Pupil(site, homework := teacher.set(), "Ann")

    def give_name(name, **more):
        given = tablet("give_name", code=tablet.code, name=name, **more)
        return given.get("refused") or sum(task["state"] == "done" for task in given["tasks"])

    links = [tablet.solve(1)]
    assert [give_name("Benn"), give_name("ANN")] == [0, 409]
    links.append(tablet.solve(2))
    assert [give_name("Ben", mine=True), give_name("Ann", mine=True)] == [1, 1]
    teacher.take(tablet.solve(2), *links)
    assert teacher.done() == {"Ann": [2], "Benn": [1]}
    teacher.must("redate_homework_by_link", code=tablet.code, due="2027-05-01")
    tablet.open(teacher.must("see_homework_by_link", code=homework["code"]))
    tablet.must("use_profile", id=2)
    assert tablet.must("see_own_homework", code=tablet.code)["last_day"] == "2027-05-01"
    # A sibling of another class, and then more children than a device has players for.
    tablet.open(Teacher(site).set())
    assert [give_name(f"Child {n}") for n in range(7)] == [0] * 6 + [422]
    assert [each["nickname"] for each in tablet.must("profiles")[:3]] == ["Ann", "Ben", "Child 0"]


def load(device, export):
    return device("load", data=json.dumps(export).encode())


def test_a_class_and_a_pupils_work_go_on_from_their_files(site):
    teacher = Teacher(site, "Ann", "Ben")
    ann = Pupil(site, homework := teacher.set(), "Ann")
    teacher.take(ann.solve(1))
    saved, anns = teacher.must("export"), ann.must("export")
    site.clock.advance(60)
    teacher.must("rename_pupil", code=teacher.code, number=3, name="Benjamin")
    ann.token = ""
    load(ann, anns)
    assert ann.must("see_by_link")["homework"][0]["tasks"][0]["state"] == "done"
    renamed, teacher.token = teacher.must("export"), ""
    [preview] = teacher.must("preview_file", data=json.dumps(saved).encode())
    assert load(teacher, saved)["besides"] == preview["besides"] != []
    teacher.take(ann.solve(2))
    load(teacher, renamed), load(teacher, saved)
    assert teacher.done() == {"Ann": [2], "Benjamin": [0]}
    assert teacher.must("see_homework_by_link", code=homework["code"])["link"] == homework["link"]


def test_of_two_players_who_become_one_the_later_paper_stands(site):
    teacher, laptop = Teacher(site, "Ann", "Ben"), Friend(site)
    load(laptop, teacher.must("export"))
    for device, number, name in [(laptop, 2, "Anna"), (teacher, 3, "Benjamin")]:
        site.clock.advance(60)
        device.must("rename_pupil", code=teacher.code, number=number, name=name)
    joining = (site.run(each.known()) for each in (laptop, teacher))
    site.run(site.services.players.join(next(joining), into=next(joining)))
    assert list(teacher.done()) == ["Anna", "Benjamin"]


def test_a_files_scores_are_worked_out_again_and_a_damaged_paper_is_refused(site):
    teacher = Teacher(site, "Ann")
    pupil = Pupil(site, teacher.set(), "Ann")
    pupil.move(pupil.task(1), {"give_up": True})
    teacher.take(pupil.hand_in())
    saved = teacher.must("export")
    for name in saved["papers"]:
        damaged = {**saved, "papers": {**saved["papers"], name: ['{"name": 1}', 1]}}
        assert load(Friend(site), damaged)["detail"].startswith("A part of this file is damaged")
    [(name, (text, at))] = [each for each in saved["papers"].items() if "hand-in" in each[0]]
    edited = json.loads(text)
    edited["goes"][0]["summary"]["tries"] = [1]
    teacher.token, saved["papers"][name] = "", [json.dumps(edited), at]
    load(teacher, saved)
    assert teacher.done() == {"Ann": [0]}


def test_each_ready_made_week_is_one_link_that_scans_and_more_work_takes_more(site):
    teacher = Teacher(site, "Anastasija Bērziņa")
    pupil = Pupil(site, teacher.set(), "Anastasija Bērziņa")
    for week in teacher.must("see_syllabus")["weeks"]:
        homework = teacher.set(*(each["task"] for each in week["tasks"]))
        pupil.open(homework)
        link = pupil.solve(*range(1, len(week["tasks"]) + 1))
        assert len(homework["link"]) < 300
        assert len(link) < 1500
        assert teacher.take(link)["refused"] == []
    pupil.open(teacher.set(*[{"game": "fields", "level": 40}] * 16))
    links = pupil.solve(*range(1, 17)).split()
    assert len(links) > 1
    assert max(map(len, links)) < 1500
    teacher.take(*links)
    assert teacher.done()["Anastasija Bērziņa"][-1] == 16


SAMPLE = json.loads(Path(__file__).with_name("sample.json").read_bytes())


def test_the_stored_sample_keeps_its_meaning(site):
    teacher, pupil = Friend(site), Friend(site)
    load(teacher, SAMPLE["file"])
    opened = pupil.must("open_homework", link=SAMPLE["homework"])
    assert [opened["title"], *(task["title"] for task in opened["tasks"])] == SAMPLE["titles"]
    teacher.must("take_hand_ins", text=SAMPLE["hand_in"])
    seen = teacher.must("see_class", code=opened["code"])["pupils"]
    assert {p["name"]: [work["account"] for work in p["work"]] for p in seen} == SAMPLE["class"]


def test_a_note_that_was_tampered_with_is_refused_or_shown_and_breaks_nothing(site):
    teacher = Friend(site)
    load(teacher, SAMPLE["file"])
    links = [read_link(GAMES, *tokens_in(SAMPLE[kind])) for kind in ("homework", "hand_in")]

    @given(st.sampled_from(links), st.integers(0, 99), st.integers(0, 3), st.binary(max_size=3))
    def tamper(link, at, dropped, put):
        at %= len(link.note)
        token = write_link(link._replace(note=link.note[:at] + put + link.note[at + dropped :]))
        teacher("open_homework", link=token)
        for each in teacher("take_hand_ins", text=token).get("taken", ()):
            teacher.must("see_class", code=each["homework"])
        teacher.must("see_by_link")

    tamper()
