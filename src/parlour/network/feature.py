from parlour.core.feature import Feature
from parlour.network import operations
from parlour.network.assignment import operations as assignment

FEATURE = Feature(
    "parlour.network",
    operations=[operations, assignment],
    pages={"network/": "page.html", "assignment/": "assignment/page.html"},
    commands="parlour.network.commands",
)
