from functools import partial

from parlour.classroom.books import Books
from parlour.classroom.by_link.book import lend
from parlour.classroom.by_link.papers import KEEPERS
from parlour.classroom.classwork.homework import MAX_TASKS, MAX_TITLE
from parlour.classroom.operations import (
    by_link_pupil,
    by_link_teacher,
    roster,
    tasks,
    teacher,
    term,
)
from parlour.core.app import App
from parlour.core.feature import Feature
from parlour.core.play.names import MAX_NAME


def _install(app: App) -> None:
    app.add_parts(Books(app))
    app.papers.keepers |= KEEPERS
    app.games.lends = partial(lend, app)


FEATURE = Feature(
    "parlour.classroom",
    operations=(roster, term, teacher, tasks, by_link_teacher, by_link_pupil),
    install=_install,
    # Those of a server's classes and rooms are in `pages.py`, and use the same templates.
    pages={
        "lesson-plans/": "lesson-plans/page.html",
        "class/": "classes/page.html",
        "class/new/": "classes/new.html",
        "class/homework/": "setting.html",
        "class/pupil/": "classes/pupil.html",
        "homework/": "homework.html",
        "homework/link/": "homework.html",
        "homework/class/": "class.html",
        "homework/{game}/task/": "task.html",
        "homework/{game}/example/": "example.html",
        "hand-in/link/": "by-link/arrival.html",
    },
    constants={"max_name": MAX_NAME, "max_title": MAX_TITLE, "max_tasks": MAX_TASKS},
    serving="parlour.classroom.serving",
)
