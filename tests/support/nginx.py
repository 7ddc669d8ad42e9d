"""A real nginx on loopback, with TLS, in front of a server."""

import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.support.browsing import LAN_NAME
from tests.support.ports import port_of, reserve_port
from tests.support.servers import Server, wait_until
from tools.programs import NGINX, OPENSSL

HOSTING = Path(__file__).parents[2] / "docs/hosting.md"
STRIP = (":8000;", ":8000/;")
# The ways in which a proxy may be set up, as changes to the documented one.
PROXIES = {
    "keeps the path": [],
    "strips the path": [STRIP],
    "strips the path and Host": [STRIP, ("proxy_set_header Host $http_host;", "")],
}
CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
error_log stderr;
events {{}}
http {{
    access_log off;
    {folders}
    server {{
        listen 127.0.0.1:{port} ssl reuseport;
        ssl_certificate certificate.pem;
        ssl_certificate_key key.pem;
        {locations}
    }}
}}
"""


@contextmanager
def behind_nginx(folder, changes=(), prefix="/parlour", more="", framed_by=""):
    """A server behind the documented `location`, with `changes` made to its text."""
    with reserve_port() as reserved:
        port = port_of(reserved)
        settings = {
            "public_url": f"https://{LAN_NAME}:{port}{prefix}",
            "proxy": "127.0.0.1",
            "framed_by": framed_by.format(port=port),
        }
        with Server(folder / "data", **settings) as server:
            [location] = re.findall(r"    location .*?}", HOSTING.read_text("utf-8"), re.DOTALL)
            for old, new in [*changes, ("/parlour", prefix), (":8000", f":{server.port}")]:
                assert old in location
                location = location.replace(old, new)
            with _nginx(folder / "nginx", port, location + more):
                server.proxy_url = f"https://127.0.0.1:{port}"
                yield server


@contextmanager
def _nginx(folder, port, locations):
    folder.mkdir()
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "key.pem"]
    subprocess.run(
        [
            OPENSSL.path(),
            "req",
            "-x509",
            *key,
            "-subj",
            f"/CN={LAN_NAME}",
            "-out",
            "certificate.pem",
        ],
        cwd=folder,
        check=True,
        capture_output=True,
    )
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        CONFIGURATION.format(folders=folders, port=port, locations=locations)
    )
    with subprocess.Popen([NGINX.path(), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as run:
        try:
            wait_until(lambda: (folder / "nginx.pid").exists() or run.poll() is not None)
            yield
        finally:
            run.terminate()
