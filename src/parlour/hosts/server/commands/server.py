"""Runs the server under uvicorn, in one process or in several."""

import errno
import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import ExitStack, closing, suppress
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import uvicorn
from pydantic import HttpUrl
from starlette.applications import Starlette
from uvicorn.supervisors import Multiprocess

from parlour.core.terminal import err, out
from parlour.hosts.server import wiring
from parlour.hosts.server.commands import lan
from parlour.hosts.server.commands.claim import check_unclaimed, claimed
from parlour.hosts.server.connection import Connection
from parlour.hosts.server.databases import database_url, make_folder, open_database, sqlite_file
from parlour.hosts.server.settings import EVERY_ADDRESS, Settings
from parlour.hosts.server.storage.database import Database
from parlour.hosts.server.storage.faults import plainly
from parlour.refusal import Unavailable

BACKLOG = 2048
IN_CONTAINER = (
    "Other devices may not reach a container's own address. For links and QR codes, give the "
    "address that they use as --public-url (PARLOUR_PUBLIC_URL)."
)


def uvicorn_options(settings: Settings) -> dict[str, Any]:
    # With several workers uvicorn takes another loop on Windows, which has no such fault.
    patient = sys.platform == "win32" and settings.workers == 1
    return {
        "loop": "parlour.hosts.server.commands.accepting:windows_loop" if patient else "auto",
        "http": Connection,
        "ws": "websockets-sansio",
        "log_level": "warning",
        # Addresses hold room codes, and Parlour tracks nobody.
        "access_log": False,
        "server_header": False,
        "proxy_headers": settings.proxy is not None,
        "forwarded_allow_ips": settings.proxy,
        "ws_per_message_deflate": False,
        "ws_max_size": 1024,
        # Longer than a player thinks, and than a proxy keeps an idle connection.
        "timeout_keep_alive": 130,
        "timeout_graceful_shutdown": 10,
        # A worker answers only once it has imported everything, which a busy machine drags out.
        "timeout_worker_healthcheck": 60,
    }


def run(settings: Settings, *, open_browser: bool) -> None:
    with ExitStack() as held:
        # A second server, started by mistake, must not migrate under the first.
        if file := sqlite_file(settings):
            check_unclaimed(file)
        listener = held.enter_context(_listen(settings))
        host, port = settings.bound_host, listener.getsockname()[1]
        address = _url("127.0.0.1" if host in EVERY_ADDRESS else host, port) + settings.site.prefix
        if file:
            make_folder(file.parent)
            held.enter_context(claimed(file, address))
        database = held.enter_context(closing(open_database(settings)))
        reachable, contained = _reachable_at(settings, port), lan.in_container()
        guessed = host in EVERY_ADDRESS and not settings.public_url
        if reachable and settings.lan:
            settings = settings.model_copy(update={"public_url": HttpUrl(reachable[0])})
        elif reachable and not contained:
            settings = settings.model_copy(update={"lan_url": reachable[0]})
        # Once it has stopped, uvicorn raises the signal again, for whoever had it before.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: sys.exit(0))
        options = uvicorn_options(settings)
        if settings.workers == 1:
            server = uvicorn.Server(uvicorn.Config(_app(settings, database), **options))
            serve = partial(server.run, [listener])
        else:
            database.close()
            app = partial(_worker_app, settings)
            config = uvicorn.Config(app, factory=True, workers=settings.workers, **options)
            serve = partial(Multiprocess(config, [listener]).run)
        out.print(f"Parlour is open at {address}", style="bold")
        if settings.lan:
            _invite(reachable, guessed)
        if guessed and contained:
            err.print(IN_CONTAINER)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        serve()


def _listen(settings: Settings) -> socket.socket:
    host, port = settings.bound_host, settings.port
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server(
            (host, port), family=family, backlog=BACKLOG, dualstack_ipv6=both
        )
    except (OSError, TypeError) as error:
        why = {
            errno.EADDRINUSE: f"Port {port} is in use, perhaps by another Parlour. Stop that, or "
            "choose another port with `parlour serve --port`.",
            errno.EACCES: f"This user may not open port {port}. Choose one above 1023 with --port.",
        }.get(getattr(error, "errno", 0), f"{host} is not an address of this machine. See --host.")
        raise Unavailable(plainly(why)) from error


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _reachable_at(settings: Settings, port: int) -> list[str]:
    if settings.site.public_url:
        return [settings.site.public_url]
    if settings.loopback:
        return []
    host = settings.bound_host
    return [_url(each, port) for each in (lan.own_addresses() if host in EVERY_ADDRESS else [host])]


def _invite(addresses: list[str], guessed: bool) -> None:
    if not addresses:
        err.print("Other devices cannot come in: the server has no address on a network.")
        return
    best, *others = addresses
    code = lan.qr_code(best)
    drawable = code.encode(out.encoding, "replace").decode(out.encoding) == code
    out.print(f"On other devices, open {best}{' or scan this:' if drawable else ''}", style="bold")
    if drawable:
        out.print(code, style="bright_white on black")
    if others:
        out.print(f"If they cannot reach it, give one of these as --public-url: {' '.join(others)}")
    if guessed:
        out.print(
            "A device keeps its player only while this address stays the same, so reserve "
            f"{urlsplit(best).hostname} for this computer in your router."
        )


def _app(settings: Settings, database: Database) -> Starlette:
    _allow_many_sockets()
    app = wiring.build_app(settings, database)
    # What exists by now lives as long as the server, so no collection need pause to go over it.
    gc.freeze()
    # The default of 700 is fewer objects than the requests in flight hold. What survives is soon
    # counted as old, which keeps each pause short.
    gc.set_threshold(10_000, 1, 70)
    # The thread that writes needs the interpreter a dozen times a commit. In full rooms it waits
    # this long each time, and the default is five times as long.
    sys.setswitchinterval(0.001)
    return app


def _worker_app(settings: Settings) -> Starlette:
    """The parent has migrated, so a worker can start even while the database is away."""
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    return _app(settings, Database(database_url(settings)))


def _stop_with_parent() -> None:
    """Workers that outlived a killed parent would keep its port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _allow_many_sockets() -> None:
    """Each player holds a socket or two, and many systems start a process with 1,024 or fewer."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS sets no ceiling, yet refuses more than this.
        wanted = 10_240 if most == resource.RLIM_INFINITY else most
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
