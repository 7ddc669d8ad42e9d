"""A class as a program uses it."""

from tests.support.rooms import Guest
from tests.support.servers import ok


class Teacher(Guest):
    def __init__(self, server, device, code):
        super().__init__(device, code)
        self.server, self.path = server, f"/api/classes/{code}"

    @classmethod
    def of_new_class(cls, server, *pupils):
        device = server.player()
        made = ok(device.post("/api/classes", json={"name": "4B", "pupils": pupils}), 201)
        assert [pupil["name"] for pupil in made["pupils"]] == list(pupils)
        return cls(server, device, made["code"])

    def set(self, tasks, **more):
        return self._room(kind="homework", tasks=tasks, **more)

    def race(self, **more):
        return self._room(kind="race", game="icecream", **more)

    def key(self):
        return self.do("GET", "/key")["code"]

    def code_of(self, name):
        return next(pupil["code"] for pupil in self.do("GET")["pupils"] if pupil["name"] == name)

    def card(self, name, device=None):
        """The device, once that pupil has come in at it."""
        device = device or self.server.player()
        ok(device.post(f"{self.path}/enter", json={"code": self.code_of(name)}))
        return device

    def weeks(self, *fields):
        return {
            pupil["name"]: [tuple(week[field] for field in fields) for week in pupil["homework"]]
            for pupil in self.do("GET")["pupils"]
        }

    def _room(self, **plan):
        made = ok(self.device.post("/api/rooms", json={"class": self.code, **plan}), 201)
        return Guest(self.device, made["code"])
