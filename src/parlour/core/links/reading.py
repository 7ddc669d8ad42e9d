"""The results in a text with links in it, such as a whole chat."""

from collections.abc import Mapping
from typing import TypedDict

from parlour.core.game import AnyGame
from parlour.core.links.format import Link, read_link
from parlour.core.links.tokens import tokens_in
from parlour.core.text import Phrase, t
from parlour.refusal import Refusal, TooLarge

MAX_TEXT = 250_000
MAX_LINKS = 500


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
    read = LinksRead(results=[], refused=[])
    for number, token in enumerate(tokens, 1):
        try:
            read["results"].append(_results(read_link(registry, token)))
        except Refusal as refusal:
            which = t("Link {number}: {why}", number=number, why=refusal.reason)
            read["refused"].append(which if len(tokens) > 1 else refusal.reason)
    return read


def _results(link: Link) -> LinkResults:
    """They give no answer away."""
    games = [
        LinkedResult(game=each.game.name, score=each.score, ended=each.ended, hinted=each.hinted)
        for each in link.games
    ]
    return LinkResults(kind=link.kind.name.lower(), name=link.name, games=games)
