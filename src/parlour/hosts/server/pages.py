"""The pages' routes. Each page answers with and without the slash at its end."""

from collections.abc import Iterable

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from parlour.core.game import AnyGame
from parlour.hosts.server import visitor
from parlour.hosts.server.render import page, render
from parlour.shell.pages import Host, Pages, own_pages

METHODS = ["GET", "HEAD"]


def _router_of(paths: Iterable[str]) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    def add(path: str) -> None:
        async def show(request: Request) -> Response:
            return page(request, path)

        for address in {path, path.removesuffix("/")}:
            router.add_api_route(f"/{address}", show, methods=METHODS)

    for path in paths:
        add(path)
    return router


def pages_of(game: AnyGame) -> APIRouter:
    return _router_of(own_pages(game))


router = _router_of(Pages({}, Host()).by_path)


@router.api_route("/games/{game_id}", methods=METHODS)
async def game(request: Request, game_id: str) -> Response:
    player, games = await visitor.known_player(request), visitor.services(request).games
    sitting = await games.open(game_id, player)
    if sitting.stored.room and not sitting.is_over(games.clock()):
        return RedirectResponse(f"/rooms/{sitting.stored.room}", 303)
    return page(request, f"{sitting.game.name}/play/")


@router.api_route("/games/{game_id}/replay", methods=METHODS)
async def replay(request: Request, game_id: str) -> Response:
    player, games = await visitor.known_player(request), visitor.services(request).games
    sitting, _ = await games.read(game_id, player)
    return page(request, f"{sitting.game.name}/replay/")


@router.api_route("/api/docs", methods=METHODS)
async def api_reference(request: Request) -> Response:
    return render(request, "shell/web/pages/reference.html", {"api": request.app.openapi()})
