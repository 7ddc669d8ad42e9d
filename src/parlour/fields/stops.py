"""The forty stops of the Journey."""

from dataclasses import replace

from parlour.fields.dealing import Deal, deal
from parlour.fields.names import JourneyName


def journey(level: int) -> Deal:
    """The Journey's board at that level."""
    return replace(deal(level, 0), title=JourneyName(level))
