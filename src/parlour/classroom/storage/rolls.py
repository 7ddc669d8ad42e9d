"""Reads classes, each with its roll of pupils."""

from dataclasses import fields

from sqlalchemy import ColumnElement, Connection, select

from parlour.classroom.classes.roster import Pupil, SchoolClass, no_such_class
from parlour.hosts.server.storage.tables import classes, pupils

OWN = tuple(each.name for each in fields(SchoolClass) if each.name != "roll")


def lock_class(db: Connection, code: str) -> SchoolClass:
    if not db.scalar(select(classes.c.code).filter_by(code=code).with_for_update()):
        raise no_such_class()
    return load_classes(db, classes.c.code == code)[0]


def load_classes(db: Connection, which: ColumnElement[bool]) -> list[SchoolClass]:
    def roll(code: str) -> tuple[Pupil, ...]:
        columns = pupils.c["number", "player_id", "name", "picture", "cards", "added_at"]
        rows = db.execute(select(*columns).filter_by(class_code=code).order_by(pupils.c.number))
        return tuple(Pupil._make(row)._replace(cards=tuple(row.cards)) for row in rows)

    found = db.execute(select(*classes.c[OWN]).where(which).order_by(classes.c.name)).all()
    return [SchoolClass(**row._asdict(), roll=roll(row.code)) for row in found]
