"""The results in a text with links in it, such as a whole chat."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypedDict, TypeVar

from parlour.core.game import AnyGame
from parlour.core.links.format import Link, read_link
from parlour.core.links.tokens import MAX_TOKEN, tokens_in
from parlour.core.text import Phrase, t
from parlour.refusal import Refusal, TooLarge, quote

MAX_TEXT = 250_000
MAX_LINKS = 500
# Characters of a line.
SHOWN = 50
Read = TypeVar("Read")


class LinkedResult(TypedDict):
    game: str
    score: int
    ended: bool
    hinted: bool


class LinkResults(TypedDict):
    kind: str
    name: str
    games: list[LinkedResult]


class LinksRead(TypedDict):
    results: list[LinkResults]
    refused: list[Phrase]


def find_tokens(text: str) -> list[str]:
    if len(text) > MAX_TEXT:
        raise TooLarge(t("Paste at most {limit} characters at a time.", limit=MAX_TEXT))
    if len(tokens := tokens_in(text)) > MAX_LINKS:
        raise TooLarge(t("Paste at most {limit} links at a time.", limit=MAX_LINKS))
    return tokens


def read_all(registry: Mapping[str, AnyGame], tokens: list[str]) -> LinksRead:
    results, refused = read_each(tokens, lambda token: _results(read_link(registry, token)))
    return LinksRead(results=results, refused=refused)


def read_each(
    tokens: Sequence[str], read: Callable[[str], Read], text: str = ""
) -> tuple[list[Read], list[Phrase]]:
    """What was read, and a sentence for each link that was refused, with its line of `text`."""
    found, refused = list[Read](), list[Phrase]()
    for number, token in enumerate(tokens, 1):
        try:
            found.append(read(token))
        except Refusal as refusal:
            which = t("Link {number}: {why}", number=number, why=refusal.reason)
            if before := _words_before(text, token):
                which = t("{name}: {reason}", name=quote(before, SHOWN), reason=refusal.reason)
            refused.append(which if len(tokens) > 1 else refusal.reason)
    return found, refused


def _words_before(text: str, token: str) -> str:
    """In a chat or a form, they say who sent it."""
    line = text[: max(0, text.find(f"#{token}"))].rpartition("\n")[2]
    return " ".join(word for word in line[-MAX_TOKEN:].split() if "/link/" not in word)


def _results(link: Link) -> LinkResults:
    """They give no answer away."""
    games = [
        LinkedResult(game=each.game.name, score=each.score, ended=each.ended, hinted=each.hinted)
        for each in link.games
    ]
    return LinkResults(kind=link.kind.name.lower(), name=link.name, games=games)
