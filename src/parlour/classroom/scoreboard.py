"""The results of one series of rounds. The podium, the API and the exports all read them here."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from parlour.classroom.room import Kind, Room, RoundResult


class ScoreLine(NamedTuple):
    number: int
    place: int
    score: int
    results: Sequence[RoundResult]


class Scoreboard(NamedTuple):
    series: int
    kind: Kind
    game: str
    # Those that have closed.
    rounds: int
    # By member's number, whatever has become of the member since.
    results: Mapping[int, Sequence[RoundResult]]

    @classmethod
    def of(cls, room: Room) -> "Scoreboard":
        closed = max(0, room.round - (room.status == "playing"))
        results = {member.number: member.results for member in room.members if member.results}
        return cls(room.series, room.plan.kind, room.plan.game, closed, results)

    def lines(self, room: Room) -> list[ScoreLine]:
        """Best first. Equal scores share a place. Whoever is removed has none until let back in."""
        scores = {
            member.number: sum(result.score for result in self.results[member.number])
            for member in room.members
            if member.number in self.results and member.role != "removed"
        }
        lines: list[ScoreLine] = []
        for number in sorted(scores, key=lambda number: (-scores[number], number)):
            tied = lines and lines[-1].score == scores[number]
            place = lines[-1].place if tied else len(lines) + 1
            lines.append(ScoreLine(number, place, scores[number], self.results[number]))
        return lines
