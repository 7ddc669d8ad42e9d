from parlour.core.feature import Feature
from parlour.fields.game import ConnectTheFields
from parlour.fields.subject import PlanningAhead

FEATURE = Feature(
    "parlour.fields",
    game=ConnectTheFields(),
    subject=PlanningAhead(),
    commands="parlour.fields.commands",
)
