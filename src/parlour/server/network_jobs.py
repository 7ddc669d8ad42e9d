"""Runs the network's jobs in a worker, and answers in finished bytes."""

from typing import Any

from parlour import fields
from parlour.game import Json
from parlour.network import jobs
from parlour.server.answers import to_json


def warm_up() -> None:
    """A worker calls this as it starts. Nothing here is slow enough to prepare."""


def answer(question: dict[str, Any], _view: None) -> Json:
    job, code = question["job"], question["code"]
    view: object
    match job:
        case jobs.PresetJob():
            view = jobs.preset(job, lambda board: fields.Board.parse(board).has_move())
        case jobs.WorkingJob():
            view = jobs.working(job)
        case jobs.TableJob():
            view = jobs.table(job)
        case _:
            return {"body": jobs.workbook(job)}
    return {"body": to_json(view, code)}
