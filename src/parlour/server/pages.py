"""The pages. Each game brings its own templates, in a folder of its name."""

from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from parlour.game import Game, Json
from parlour.server import visitor
from parlour.server.api.me import about_me
from parlour.server.render import render, templates

router = APIRouter(include_in_schema=False)
METHODS = ["GET", "HEAD"]


@router.api_route("/", methods=METHODS)
async def home(request: Request) -> Response:
    player = await visitor.known_player(request)
    history = await visitor.services(request).records.history(player)
    return _page_of_all_games(request, "home.html", {"history": history})


@router.api_route("/statistics", methods=METHODS)
async def statistics(request: Request) -> Response:
    player, records = await visitor.known_player(request), visitor.services(request).records
    data = {
        "me": await about_me(request, player),
        "statistics": await records.statistics(player),
        "history": await records.history(player),
    }
    return _page_of_all_games(request, "statistics.html", data)


@router.api_route("/leaderboards", methods=METHODS)
async def leaderboards(request: Request) -> Response:
    me = await about_me(request, await visitor.known_player(request))
    return _page_of_all_games(request, "leaderboards.html", {"me": me})


@router.api_route("/games/{game_id}", methods=METHODS)
async def game(request: Request, game_id: str) -> Response:
    player, games = await visitor.known_player(request), visitor.services(request).games
    sitting = await games.open(game_id, player)
    if sitting.stored.room and not sitting.is_over(games.clock()):
        return RedirectResponse(f"/rooms/{sitting.stored.room}", 303)
    data = {"view": games.show(sitting, player), "me": await about_me(request, player)}
    return render(request, "game.html", {"game": sitting.game, "data": data})


@router.api_route("/games/{game_id}/replay", methods=METHODS)
async def replay(request: Request, game_id: str) -> Response:
    player, games = await visitor.known_player(request), visitor.services(request).games
    sitting = await games.open(game_id, player)
    return render(request, "replay.html", {"game": sitting.game, "data": {"id": game_id}})


@router.api_route("/api/docs", methods=METHODS)
async def api_reference(request: Request) -> Response:
    return render(request, "reference.html", {"api": request.app.openapi()})


def pages_of(game: Game[Any]) -> APIRouter:
    """`/name` shows the game's `start.html`, and `/name/page` any other of its templates."""
    own = APIRouter(prefix=f"/{game.name}", include_in_schema=False)

    @own.api_route("", methods=METHODS)
    @own.api_route("/{page}", methods=METHODS)
    async def game_page(request: Request) -> Response:
        page = request.path_params.get("page", "start")
        template = f"{game.name}/{page}.html"
        # Templates that start with an underscore are parts of pages.
        if page.startswith("_") or template not in templates("en").list_templates():
            raise HTTPException(404)
        me = await about_me(request, await visitor.known_player(request))
        return render(request, template, {"game": game, "data": {"me": me}})

    return own


def _page_of_all_games(request: Request, template: str, data: Json) -> Response:
    words = [f"{name}/words.js" for name in visitor.services(request).games.registry]
    return render(request, template, {"data": data, "words": words})
