"""The routes of pages and of their files. Each page answers with and without its last slash."""

from collections.abc import Sequence
from functools import partial
from pathlib import PurePath

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from parlour.core.feature import Feature
from parlour.hosts.server import visitor
from parlour.hosts.server.describing import Schema, describe
from parlour.hosts.server.render import page, render
from parlour.shell.assets import TYPES, Assets, assets_of
from parlour.shell.pages import list_pages


def routes(features: Sequence[Feature]) -> list[Route]:
    assets = assets_of(features)
    return [
        Route("/static/{version}/{path:path}", partial(_asset, assets)),
        *(
            Route(f"/{address}", partial(_page, path))
            for path in list_pages(features, served=True)
            # A server has `games/{id}` for these.
            if not path.endswith(("/play/", "/replay/"))
            for address in {path, path.removesuffix("/")}
        ),
        Route("/games/{id}", _game),
        Route("/games/{id}/replay", _replay),
        Route("/api/docs", _reference),
        Route("/api/openapi.json", _openapi),
    ]


async def _asset(assets: Assets, request: Request) -> Response:
    path, is_current = request.path_params["path"], request.path_params["version"] == assets.version
    if path not in assets.shipped:
        raise HTTPException(404)
    headers = {
        "Content-Type": TYPES[PurePath(path).suffix],
        "Cache-Control": "max-age=31536000, immutable" if is_current else "no-cache",
    }
    return Response(assets.content(path), headers=headers)


async def _page(path: str, request: Request) -> Response:
    return page(request, path)


async def _game(request: Request) -> Response:
    games = visitor.services(request).games
    sitting = await games.open(request.path_params["id"], await _sitter(request))
    if sitting.stored.room and not sitting.is_over(games.clock()):
        return RedirectResponse(f"/rooms/{sitting.stored.room}", 303)
    return page(request, f"{sitting.game.name}/play/")


async def _replay(request: Request) -> Response:
    games = visitor.services(request).games
    sitting, _ = await games.read(request.path_params["id"], await _sitter(request))
    return page(request, f"{sitting.game.name}/replay/")


async def _sitter(request: Request) -> str | None:
    player, games = await visitor.known_player(request), visitor.services(request).games
    return await games.sitter(request.path_params["id"], player)


async def _reference(request: Request) -> Response:
    return render(request, "shell/web/pages/reference.html", {"api": _description(request)})


async def _openapi(request: Request) -> Response:
    return JSONResponse(_description(request))


def _description(request: Request) -> Schema:
    public = {name: each for name, each in visitor.operations(request).items() if each.route.public}
    return describe(public, visitor.site(request).prefix)
