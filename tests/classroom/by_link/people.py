"""A teacher and pupils who share nothing but links."""

from tests.core.links.players import Friend

CODE, BOARD = {"game": "icecream", "level": "hard"}, {"game": "fields", "puzzle": 26}


class Teacher(Friend):
    def __init__(self, site, *pupils):
        super().__init__(site)
        self.code = self.must("make_class_by_link", name="4B", pupils=list(pupils))["code"]

    def set(self, *tasks, **more):
        order = {"tasks": list(tasks or (CODE, BOARD)), "title": "Week 1", **more}
        return self.must("set_homework_by_link", code=self.code, order=order)

    def take(self, *links):
        return self.must("take_hand_ins", text="\n".join(links))

    def term(self):
        return self.must("see_term", code=self.code)

    def done(self):
        """By pupil, in each homework."""
        return {p["name"]: [week["done"] for week in p["homework"]] for p in self.term()["pupils"]}

    def waiting(self):
        return [sender for sender in self.term()["senders"] if sender["pupil"] is None]

    def number_of(self, name):
        return next(pupil["number"] for pupil in self.term()["pupils"] if pupil["name"] == name)


class Pupil(Friend):
    def __init__(self, site, homework, name):
        super().__init__(site)
        self.open(homework)
        self.must("give_name", code=self.code, name=name)

    def open(self, homework):
        opened = self.must("open_homework", link=homework["link"])
        self.code = opened["code"]
        return opened

    def task(self, number, **more):
        dealt = self.must("next_own_task", code=self.code, task=number, **more)
        return self.must("see", id=dealt["game_id"])

    def solve(self, *numbers):
        for number in numbers:
            self.win(self.task(number))
        return self.hand_in()

    def hand_in(self):
        return "\n".join(self.must("hand_in", code=self.code))
