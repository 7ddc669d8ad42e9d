from parlour.core.feature import Feature
from parlour.icecream.game import IceCreamCode
from parlour.icecream.subject import CodeBreaking

FEATURE = Feature(
    "parlour.icecream",
    game=IceCreamCode(),
    subject=CodeBreaking(),
    commands="parlour.icecream.commands",
)
