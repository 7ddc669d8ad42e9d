"""Saving a device's players to a file, and loading them from one."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NotRequired, TypedDict

from parlour.core.allowances import HEAVY_WORK, LOADS
from parlour.core.app.context import App, Caller
from parlour.core.app.profiles import gone, present_profile
from parlour.core.operation import Route
from parlour.core.play.profiles import PICTURES, check_space, new_player_id
from parlour.core.play.store import Paper, Profile
from parlour.core.saving.format import (
    FORMAT,
    GAMES_AT_ONCE,
    MAX_MEGABYTES,
    SECONDS_AT_ONCE,
    Export,
)
from parlour.core.saving.outline import Outline, SavedPlayer, outline_of
from parlour.core.saving.papers import PAPERS_AT_ONCE, admit_papers
from parlour.core.saving.replaying import FAULTS, Replayed, replay_part
from parlour.core.saving.writing import write_games
from parlour.core.text import Phrase, t
from parlour.languages import Said, to_json
from parlour.refusal import Forbidden, Malformed, TooLarge, quote

LARGEST_FILE = MAX_MEGABYTES * 10**6
# What `into` can say of a player in a file, beside the `id` of a profile.
NEW, SKIP = "new", "skip"
_takes_file = partial(Route, largest_body=LARGEST_FILE, seconds=1800, droppable=True)


class PlayerInFile(TypedDict):
    nickname: str | None
    picture: int | None
    games: int
    # The `id` of the profile of this device who has some of the same games.
    profile: int | None
    # What the file holds of theirs beside games, if anything.
    besides: NotRequired[list[Phrase]]


class Loaded(TypedDict):
    added: int
    # The player had these already.
    known: int
    # Unfinished games that can go on only where they began.
    left_out: int
    # What the file held beside games, if anything.
    besides: NotRequired[list[Phrase]]


@Route(
    "GET me/export", file="parlour-{today}.json", spends=HEAVY_WORK, seconds=1800, droppable=True
)
async def export(app: App, caller: Caller) -> Said[Export]:
    """All that is stored of the player, as a file. The device's other profiles are in `others`."""
    player = await caller.known()
    held = await app.players.profiles(await caller.device()) if player else []
    first = next((profile for profile in held if profile.player == player), None)
    parts = [f'{{"format":{FORMAT},', *await _saved(app, first, caller.language), ',"others":[']
    for number, profile in enumerate(each for each in held if each != first):
        parts += [",{" if number else "{", *await _saved(app, profile, caller.language), "}"]
    if sum(map(len, parts)) >= LARGEST_FILE:
        raise _too_large()
    return Said(*parts, "]}")


@_takes_file("POST me/load/preview", spends=LOADS)
async def preview_file(app: App, caller: Caller, *, data: bytes) -> list[PlayerInFile]:
    """Whose games an export holds. It changes nothing."""
    players = (await _outline(app, data)).players
    held = await app.players.profiles(await caller.device()) if await caller.known() else []
    previews: list[PlayerInFile] = [
        {
            "nickname": saved.nickname,
            "picture": saved.picture,
            "games": saved.stamps.total(),
            "profile": known.id if known else None,
        }
        for saved, known in zip(players, await _recognised(app, players, held), strict=True)
    ]
    for saved, preview in zip(players, previews, strict=True):
        # A damaged paper is refused when the file is loaded.
        with suppress(*FAULTS, RecursionError):
            if besides := app.papers.describe(saved.papers):
                preview["besides"] = besides
    return previews


@_takes_file("POST me/load", spends=LOADS)
async def load(app: App, caller: Caller, *, data: bytes, into: str = "") -> Loaded:
    """Loads an export of any Parlour site. What it brings enters no leaderboard. For each player in
    it, `into` says `new`, `skip` or the `id` of a profile, with commas between. Without that, its
    first player is merged into the present one, and each other into a profile of their own."""
    outline = await _outline(app, data)
    present, device = await present_profile(app, caller), await caller.device()
    chosen = into.split(",") if into else await _usual(app, device, outline.players, present)
    plans = []
    for saved, profile in await _profiles_for(app, device, outline.players, chosen):
        saved.papers = await _admitted(app, saved.papers)
        replay = partial(replay_part, app.games.registry, file_format=outline.format)
        works = (
            partial(replay, part, player=profile.player, now=app.games.clock())
            for part in saved.parts
        )
        plans.append((saved, profile, [await app.runner.run(w, SECONDS_AT_ONCE) for w in works]))
    # The whole file is sound, so all of it is stored, even if the asker leaves now.
    return await asyncio.shield(_store(app, device, plans))


async def _saved(app: App, profile: Profile | None, lang: str) -> list[str]:
    """The fields of an `ExportedPlayer`, without braces."""
    player = profile.player if profile else None
    about = {
        "name": await app.players.name(player) if player else None,
        "nickname": profile.nickname if profile else None,
        "picture": profile.picture if profile else PICTURES[0],
        "best": await app.records.best(player),
        "progress": await app.records.progress(player),
        "help": await app.games.help.had_by(player) if player else {},
        "papers": await app.players.papers(player, "") if player else {},
    }
    games = await _saved_games(app, player, lang) if player else []
    return [to_json(about, lang)[1:-1], ',"games":[', *games, "]"]


async def _saved_games(app: App, player: str, lang: str) -> list[str]:
    ids = [game_id for game_id, _ in await app.stored_games.listed(player)]
    own, parts = {player, *await app.players.passes(player)}, list[str]()
    for start in range(0, len(ids), GAMES_AT_ONCE):
        if copies := await app.stored_games.copies(ids[start : start + GAMES_AT_ONCE]):
            work = partial(write_games, app.games.registry, copies, own, app.games.clock(), lang)
            parts.append("," * bool(parts) + await app.runner.run(work, SECONDS_AT_ONCE))
    return parts


async def _outline(app: App, data: bytes) -> Outline:
    if len(data) > LARGEST_FILE:
        raise _too_large()
    return await outline_of(data, app.games.clock())


async def _admitted(app: App, papers: dict[str, Paper]) -> dict[str, Paper]:
    admits = {kind: keeper.admit for kind, keeper in app.papers.keepers.items()}
    admit, listed = partial(admit_papers, app.games.registry, admits), list(papers.items())
    admitted: dict[str, Paper] = {}
    for start in range(0, len(listed), PAPERS_AT_ONCE):
        some = dict(listed[start : start + PAPERS_AT_ONCE])
        admitted |= await app.runner.run(partial(admit, some), SECONDS_AT_ONCE)
    return admitted


async def _recognised(
    app: App, players: Sequence[SavedPlayer], held: Sequence[Profile]
) -> list[Profile | None]:
    """A player is known by their games. Name and picture tell one who has none, or has only
    those that they played with others of the same file."""
    stamps = {each: (await app.merging.ids_by_stamp(each.player)).keys() for each in held}

    def likeness(saved: SavedPlayer, profile: Profile) -> int:
        looks_alike = (saved.nickname, saved.picture) == (profile.nickname, profile.picture)
        if not (saved.stamps and stamps[profile]):
            return looks_alike
        both = saved.stamps.keys() & stamps[profile]
        together = any(both & other.stamps.keys() for other in players if other is not saved)
        return len(both - saved.shared) or (looks_alike and together)

    found: list[Profile | None] = [None] * len(players)
    pairs = [(likeness(s, p), number, p.id, p) for number, s in enumerate(players) for p in held]
    for alike, number, _, profile in sorted(pairs, reverse=True):
        if alike and not found[number] and profile not in found:
            found[number] = profile
    return found


async def _usual(
    app: App, device: str, players: Sequence[SavedPlayer], present: Profile
) -> list[str]:
    found = await _recognised(app, players, await app.players.profiles(device))
    if not present.managed and (len(players) == 1 or not (found[0] or present in found)):
        found[0] = present
    return [str(profile.id) if profile else NEW for profile in found]


async def _profiles_for(
    app: App, device: str, players: Sequence[SavedPlayer], chosen: Sequence[str]
) -> list[tuple[SavedPlayer, Profile]]:
    """A profile that is yet to be made has the id 0."""
    if len(chosen) != len(players):
        raise Malformed(
            t("{name} must say where each player of the file goes.", name=quote("into"))
        )
    held = await app.players.profiles(device)
    by_id = {str(profile.id): profile for profile in held}
    blank = await app.profiles.blank_one(device)
    if blank and str(blank.id) not in chosen and NEW in chosen:
        chosen = list(chosen)
        chosen[chosen.index(NEW)] = str(blank.id)
    check_space(len(held) + chosen.count(NEW))
    plans = []
    for saved, choice in zip(players, chosen, strict=True):
        if choice == NEW:
            plans.append((saved, Profile(0, 0, new_player_id())))
        elif choice != SKIP:
            if choice not in by_id:
                raise gone()
            if by_id[choice].managed and await _recognised(app, [saved], held) != [by_id[choice]]:
                raise Forbidden(t("A pupil’s player can hold only that pupil’s own games."))
            plans.append((saved, by_id[choice]))
    return plans


async def _store(
    app: App, device: str, plans: Sequence[tuple[SavedPlayer, Profile, list[Replayed]]]
) -> Loaded:
    loaded = Loaded(added=0, known=0, left_out=0)
    blank = await app.profiles.blank_one(device)
    # The blank profile first, so that its picture is free for the others.
    for saved, profile, parts in sorted(plans, key=lambda plan: plan[1] != blank):
        picture = profile.picture if saved.picture is None else saved.picture
        if profile == blank:
            named = profile._replace(picture=picture, nickname=saved.nickname)
            await app.players.edit_profile(device, named)
        if profile.id == 0:
            await app.profiles.add(device, picture, saved.nickname, profile.player)
        elif all(each.player != profile.player for each in await app.players.profiles(device)):
            # It was signed out while the file was being replayed.
            raise gone()
        await app.games.help.bring(profile.player, saved.help)
        await app.papers.bring(profile.player, saved.papers)
        if besides := app.papers.describe(saved.papers):
            loaded["besides"] = loaded.get("besides", []) + besides
        added = await app.merging.merge(profile.player, (part.copies for part in parts))
        left_out = sum(part.left_out for part in parts)
        loaded["added"] += added
        loaded["known"] += saved.stamps.total() - added - left_out
        loaded["left_out"] += left_out
    return loaded


def _too_large() -> TooLarge:
    return TooLarge(t("A file of progress can be at most {limit} MB.", limit=MAX_MEGABYTES))
