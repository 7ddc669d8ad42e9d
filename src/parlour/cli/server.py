"""Runs the server under uvicorn."""

import socket
import threading
import webbrowser
from contextlib import closing
from typing import Any

import uvicorn

from parlour.cli import wiring
from parlour.cli.databases import open_database
from parlour.cli.output import out
from parlour.cli.settings import Settings


def uvicorn_options(settings: Settings) -> dict[str, Any]:
    return {
        "log_level": "warning",
        # Addresses hold room codes, and Parlour tracks nobody.
        "access_log": False,
        "server_header": False,
        "proxy_headers": settings.proxy is not None,
        "forwarded_allow_ips": settings.proxy,
        "ws_per_message_deflate": False,
        "ws_max_size": 1024,
        "timeout_graceful_shutdown": 10,
    }


def run(settings: Settings, *, open_browser: bool) -> None:
    with closing(open_database(settings)) as database:
        listener = socket.create_server((settings.bound_host, settings.port), backlog=2048)
        address = f"http://{settings.bound_host}:{listener.getsockname()[1]}"
        config = uvicorn.Config(wiring.build_app(settings, database), **uvicorn_options(settings))
        out.print(f"Parlour is open at {address}", style="bold")
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        uvicorn.Server(config).run([listener])
