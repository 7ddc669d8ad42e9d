"""The papers in which a teacher keeps a class, and a pupil their homework.

    class/named/CLASS            class/CLASS/pupil/ID          homework/set/HOMEWORK
    class/set/HOMEWORK           class/CLASS/sender/SENDER     homework/name/CLASS
                                 class/CLASS/hand-in/KEY

They are stored for good, in browsers and in progress files.
"""

from collections.abc import Mapping
from typing import Annotated, Any, TypedDict

from parlour.classroom.by_link import codes, homework
from parlour.classroom.by_link.hand_in import key_of, reread
from parlour.classroom.people import MAX_MEMBERS
from parlour.core.game import AnyGame, Json
from parlour.core.play.names import clean_name
from parlour.core.play.papers import Keeper
from parlour.core.play.profiles import PICTURES
from parlour.core.shapes import read
from parlour.core.text import Phrase, t

CLASSES, SET = "class/named/", "class/set/"
PUPILS, SENDERS, HAND_INS = "pupil/", "sender/", "hand-in/"
OWN_HOMEWORK, OWN_NAMES = "homework/set/", "homework/name/"


class NamedClass(TypedDict):
    name: str
    # A sender whose name is not on the list becomes a pupil unasked.
    is_open: bool


class ListedPupil(TypedDict):
    number: Annotated[int, range(MAX_MEMBERS + 1)]
    # Empty once they have been removed. The paper stays, so that nobody's number changes.
    name: str
    picture: Annotated[int, PICTURES]
    added_at: float


class Sender(TypedDict):
    # Their id. Empty if the teacher has taken the match back.
    pupil: str


class OwnName(TypedDict):
    name: str
    # See `HandIn`.
    sender: str


def within(class_code: str) -> str:
    return f"class/{class_code}/"


def _admit(registry: Mapping[str, AnyGame], name: str, given: Json) -> Json:
    match name.split("/"):
        case ["class", "named", code] if codes.is_hex(code, codes.CLASS):
            return {**read(NamedClass, given), "name": clean_name(given["name"])}
        case ["class", "set", code] if codes.is_hex(code, codes.HOMEWORK):
            return homework.checked(registry, given)
        case ["class", _, "pupil", player] if player:
            return {**read(ListedPupil, given), "name": given["name"] and clean_name(given["name"])}
        case ["class", _, "sender", _]:
            return read(Sender, given)
        case ["class", _, "hand-in", key] if key == key_of(given["token"]):
            return reread(registry, given["token"]).received(given["token"])
        case ["homework", "set", code]:
            if homework.read_homework(registry, given["token"]).code == code:
                return {"token": given["token"]}
        case ["homework", "name", _] if codes.is_hex(given["sender"], codes.SENDER):
            return {**read(OwnName, given), "name": clean_name(given["name"])}
    raise ValueError


def _classes(papers: Mapping[str, Any]) -> list[Phrase]:
    named = (str(paper["name"]) for name, paper in papers.items() if name.startswith(CLASSES))
    return [t("The class {name}, with all that was handed in", name=name) for name in named]


KEEPERS = {"class": Keeper(_admit, _classes), "homework": Keeper(_admit)}
