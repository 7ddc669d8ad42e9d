"""The ways in which Parlour says no. Each carries a reason that a player can read."""

from parlour.core.text import Phrase, t


class Refusal(ValueError):
    # HTTP's number for it, by which pages tell the kinds apart on any host.
    status = 422

    def __init__(self, reason: Phrase) -> None:
        super().__init__(reason)
        self.reason = reason


class Malformed(Refusal):
    """The input cannot be read as what it should be."""


class Illegal(Refusal):
    """The input can be read, but the rules do not allow it."""


class Newer(Refusal):
    """It was saved by a later version of Parlour."""


class Forbidden(Refusal):
    """Somebody else may do this, or the same player may later."""

    status = 403


class TooLarge(Refusal):
    """The input is past a stated limit."""

    status = 413


class Missing(Refusal):
    """There is no such thing, or none that this player may know of."""

    status = 404


class Conflict(Refusal):
    """The request was made for a state of things that has since changed."""

    status = 409


class Superseded(Refusal):
    """The page that asks is still showing a player who is no longer at the device."""

    status = 412


class TooMany(Refusal):
    """The same request will be welcome later."""

    status = 429


class Unavailable(Refusal):
    """The fault is ours, such as a full disk. Asking again is safe."""

    status = 503


def quote(value: object, limit: int = 24) -> Phrase:
    """A user's input for a message: short, and safe to print and to encode."""
    shown = "".join(c if c.isprintable() else "?" for c in str(value)[: limit + 1])
    return t("“{text}”", text=shown[:limit] + "…" if len(shown) > limit else shown)


def changed_meanwhile() -> Conflict:
    return Conflict(t("Something else changed this just now. Please try again."))
