from parlour.core.feature import Feature

FEATURE = Feature(
    "parlour.classroom",
    pages={"lesson-plans/": "lesson-plans/page.html"},
    serving="parlour.classroom.serving",
)
