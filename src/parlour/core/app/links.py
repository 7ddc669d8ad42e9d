"""Links that carry games, and challenges by link."""

from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import partial
from random import Random
from typing import NamedTuple, TypedDict

from parlour.core.allowances import HEAVY_WORK, NEW_GAMES
from parlour.core.app.context import App, Caller
from parlour.core.game import Json, Transcript
from parlour.core.links.challenge import Challenge, send_games, send_offer, thread_of_game
from parlour.core.links.format import MAX_GAMES, Linked
from parlour.core.links.reading import MAX_TEXT, LinksRead, find_tokens, read_all
from parlour.core.links.tokens import PAGE, damaged
from parlour.core.operation import Route
from parlour.core.play.daily import EARLIEST, LATEST
from parlour.core.play.games import CHANCE
from parlour.core.play.names import clean_name
from parlour.core.play.sitting import GameView, Sitting
from parlour.core.play.store import Copy, Seat
from parlour.core.qr import MAX_BYTES, QrCode, qr_code
from parlour.core.text import Phrase, t
from parlour.refusal import Conflict, Malformed, Missing

# As a guess for the runner. Replaying is quick, and the static site needs no second Python for it.
SECONDS = 0.1
# JSON may take twelve bytes for a character.
LARGEST_PASTE = 12 * MAX_TEXT


class LinkMade(TypedDict):
    # Without a server, from the site's root.
    link: str
    # To send with it.
    words: Phrase | None


class ChallengeView(TypedDict):
    game: str
    words: Phrase
    # Whether the sender has a result to show.
    ended: bool
    # The reader has to play that day's puzzle here first.
    daily: bool
    # The reader has had their go at it.
    played: bool
    # The reader sent it first, without playing it.
    set_by_me: bool


class ComparedGo(TypedDict):
    # Null for the reader's own.
    name: str | None
    view: GameView
    # The adviser's, where the game has one.
    review: object


class Comparison(TypedDict):
    # The sender's first.
    goes: list[ComparedGo]
    verdict: Phrase | None
    # The reader's game, if it is for sending back.
    answer: str | None


class OwnGo(NamedTuple):
    game_id: str
    go: Linked


@Route("POST links", spends=HEAVY_WORK, repeats=True, seconds=30)
async def make_link(
    app: App, caller: Caller, *, name: str, games: list[str], last: bool = False
) -> LinkMade:
    """`games` are the ids of one's own ended or cleared games. With `last`, the link carries only
    the last board or code of each."""
    name, ids = clean_name(name), list(dict.fromkeys(games))
    if not 1 <= len(ids) <= MAX_GAMES:
        raise Malformed(t("A link holds 1 to {limit} games.", limit=MAX_GAMES))
    player, now = await caller.known(), app.games.clock()
    seated = [await _seated(app, player, game_id) for game_id in ids]
    for sitting, _ in seated:
        if not sitting.has_ended(now):
            raise Conflict(t("A game can be sent once its board or code has ended."))
        if sitting.stored.sealed:
            raise Conflict(t("A game can be sent once everybody has finished it."))
    copies = [(Copy(sitting.stored, sitting.moves), seat) for sitting, seat in seated]
    work = partial(send_games, app.games.registry, name, copies, now, last=last)
    token, words = await app.runner.run(work, SECONDS)
    return {"link": address_of(caller, seated[0][0].game.name, token), "words": words}


@Route("POST links/unplayed", spread="options", spends=HEAVY_WORK, repeats=True, seconds=30)
async def offer_link(
    app: App,
    caller: Caller,
    *,
    name: str,
    game: str,
    options: Json | None = None,
    seal: str | None = None,
) -> LinkMade:
    """A link to a game that its sender has not played. Beside the game's name stand its options.
    `seal` is any secret of the sender's. With it they can see an answer without playing."""
    name, named = clean_name(name), app.games.named(game)
    work = partial(named.linking().offer, options or {}, Random(CHANCE.getrandbits(256)))
    played = Transcript(version=named.version, setup=await app.runner.run(work, SECONDS), moves=[])
    go = Linked.replayed(named, played, 0, ended=False, hinted=False)
    challenge = send_offer(name, seal or str(CHANCE.getrandbits(64)), go)
    return {"link": address_of(caller, game, challenge.token), "words": challenge.dare}


@Route("POST links/read", spends=HEAVY_WORK, repeats=True, seconds=60, largest_body=LARGEST_PASTE)
async def read_links(app: App, caller: Caller, *, text: str) -> LinksRead:
    """Replays each link in the text once, whatever site it names. It changes nothing."""
    return await app.runner.run(partial(read_all, app.games.registry, find_tokens(text)), SECONDS)


@Route("POST links/challenge", spends=HEAVY_WORK, repeats=True, seconds=30)
async def see_challenge(
    app: App, caller: Caller, *, link: str, seal: str | None = None
) -> ChallengeView:
    """What a link asks of its reader. It gives no answer away, and changes nothing."""
    challenge, player = await _read(app, link), await caller.known()
    return {
        "game": challenge.go.game.name,
        "words": challenge.dare,
        "ended": challenge.go.ended,
        "daily": await _daily_to_play(app, player, challenge) is not None,
        "played": await _own_go(app, player, challenge) is not None,
        "set_by_me": challenge.is_set_by(seal),
    }


@Route("POST links/accept", spends=NEW_GAMES, repeats=True, seconds=30)
async def accept_challenge(app: App, caller: Caller, *, link: str) -> GameView:
    """Begins the reader's one go at a link's last board or code, or returns to it. It sets no
    best. If the link is of today's daily puzzle, that comes first."""
    challenge, player = await _read(app, link), await caller.player()
    game, games = challenge.go.game, app.games
    if day := await _daily_to_play(app, player, challenge):
        return await app.daily.open(player, game.name, day, challenge.origin.level)
    game_id = challenge.game_id(player)
    with suppress(Missing):
        return games.show(await games.open(game_id, player), player)
    linking, occasion = game.linking(), await games.occasion_of(player, game)
    work = partial(linking.challenge, challenge.go.played["setup"], challenge.token, occasion)
    seats = [Seat(player)] * len(challenge.go.sittings[0].stored.seats)
    laid = games.lay(game, await app.runner.run(work, SECONDS), seats, games.clock(), game_id)
    laid = await games.help.carried_into(laid)
    hinted = laid.stored.hinted or not linking.marks_challenges
    await games.add([laid._replace(stored=laid.stored._replace(hinted=hinted))])
    return games.show(await games.open(game_id, player), player)


@Route("POST links/compare", spends=HEAVY_WORK, repeats=True, seconds=60)
async def compare_goes(
    app: App, caller: Caller, *, link: str, seal: str | None = None
) -> Comparison:
    """The sender's go and the reader's. 409 until the reader has had theirs, unless they set the
    challenge. Like a review, it makes another go at the puzzle today count as helped."""
    challenge, player = await _read(app, link), await caller.known()
    own, theirs = await _own_go(app, player, challenge), challenge.go
    if not (own or challenge.is_set_by(seal)):
        raise Conflict(t("Play it yourself first. Then you can see both games."))
    goes = [await _compared(app, challenge.name, theirs)] if theirs.ended else []
    if theirs.ended and player:
        seen = theirs.sittings[-1]
        await app.games.note_help(seen._replace(stored=seen.stored._replace(seats=(Seat(player),))))
    if own is None:
        return {"goes": goes, "verdict": None, "answer": None}
    return {
        "goes": [*goes, await _compared(app, None, own.go)],
        "verdict": challenge.verdict(own.go) if theirs.ended else None,
        "answer": None if thread_of_game(own.game_id) == challenge.origin.thread else own.game_id,
    }


@Route("POST links/qr", spends=HEAVY_WORK, repeats=True, seconds=30, public=False)
async def draw_link(app: App, caller: Caller, *, link: str) -> QrCode | None:
    """Null for a link that is too long for a QR code."""
    fits = len(link.encode(errors="replace")) <= MAX_BYTES and link.isprintable()
    return await app.runner.run(partial(qr_code, link), SECONDS) if fits else None


def first_token(link: str) -> str:
    if not (tokens := find_tokens(link)):
        raise damaged()
    return tokens[0]


def address_of(caller: Caller, folder: str, token: str) -> str:
    """Only a server's `Visitor` knows where the site is."""
    site, path = getattr(caller, "shared_url", ""), f"{folder}/{PAGE}#{token}"
    return f"{site}/{path}" if site else path


async def _seated(app: App, player: str | None, game_id: str) -> tuple[Sitting, int]:
    sitter = await app.games.sitter(game_id, player)
    sitting = await app.games.open(game_id, sitter)
    return sitting, sitting.seats_of(sitter)[0]


async def _read(app: App, link: str) -> Challenge:
    work = partial(Challenge.read, app.games.registry, first_token(link))
    return await app.runner.run(work, SECONDS)


async def _daily_to_play(app: App, player: str | None, challenge: Challenge) -> date | None:
    """Whoever played the link first would come to their daily puzzle knowing its answer."""
    day, now = challenge.origin.day, datetime.fromtimestamp(app.games.clock(), UTC)
    if day is None or not (now + EARLIEST).date() <= day <= (now + LATEST).date():
        return None
    game, level = challenge.go.game, await app.games.level_of(player)
    if challenge.origin.level != (level if level in game.other_dailies else None):
        return None
    standing = await app.daily.standing(player, game.name, day)
    return None if standing["finished"] else day


async def _own_go(app: App, player: str | None, challenge: Challenge) -> OwnGo | None:
    """The reader's ended go at the same board or code."""
    if player is None:
        return None
    async for game_id in _games_that_may_hold(app, player, challenge):
        with suppress(Missing):
            sitting, seat = await _seated(app, player, game_id)
            copy, now = Copy(sitting.stored, sitting.moves), app.games.clock()
            go = await app.runner.run(partial(challenge.go_in, copy, seat, now), SECONDS)
            if go and go.ended and not sitting.stored.sealed:
                return OwnGo(game_id, go)
    return None


async def _games_that_may_hold(app: App, player: str, challenge: Challenge) -> AsyncIterator[str]:
    yield challenge.game_id(player)
    if day := challenge.origin.day:
        standing = await app.daily.standing(player, challenge.go.game.name, day)
        if standing["game_id"]:
            yield standing["game_id"]
    for game_id, _ in await app.stored_games.listed(player):
        if thread_of_game(game_id) == challenge.origin.thread:
            yield game_id


async def _compared(app: App, name: str | None, go: Linked) -> ComparedGo:
    view, adviser, review = go.view(), go.game.adviser(), None
    if adviser and (question := go.game.linking().review(view)):
        review = await app.coaching.about(go.sittings[-1], [go.seat], adviser.read(question))
    return {"name": name, "view": view, "review": review}
