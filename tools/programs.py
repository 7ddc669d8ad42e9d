"""Finds the outside programs that the checks need; run as a command, installs the missing ones."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Program:
    title: str
    setting: str
    names: tuple[str, ...]
    debian: str
    homebrew: str
    # Places off the PATH where installers put it, as patterns from the root.
    places: tuple[str, ...] = ()

    def find(self) -> str | None:
        chosen = os.environ.get(self.setting)
        if chosen:
            return shutil.which(chosen)
        installed = [str(path) for place in self.places for path in sorted(Path("/").glob(place))]
        return next(filter(None, map(shutil.which, [*reversed(installed), *self.names])), None)

    def path(self) -> str:
        found = self.find()
        if found is None:
            raise FileNotFoundError(self.advice())
        return found

    def advice(self) -> str:
        return (
            f"{self.title} is missing. Install it with `sudo apt-get install {self.debian}` or "
            f"`brew install {self.homebrew}`, or set {self.setting} to the path of {self.names[0]}."
        )


CHROMIUM = Program(
    "Chromium",
    "CHROMIUM",
    # The shell is Chromium without its windows, and opens a page for a quarter of the work.
    ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
    "chromium-headless-shell",
    "--cask google-chrome",
    ("Applications/Google Chrome.app/Contents/MacOS/Google Chrome",),
)
LIBREOFFICE = Program(
    "LibreOffice Calc",
    "SOFFICE",
    ("soffice", "libreoffice"),
    "libreoffice-calc",
    "--cask libreoffice",
    ("Applications/LibreOffice.app/Contents/MacOS/soffice",),
)
INITDB = Program(
    "PostgreSQL",
    "INITDB",
    ("initdb",),
    "postgresql",
    "postgresql",
    ("usr/lib/postgresql/*/bin/initdb",),
)
NPM = Program("Node.js", "NPM", ("npm",), "npm", "node")
WASM_LD = Program("The WebAssembly linker", "WASM_LD", ("wasm-ld",), "lld", "lld")
NGINX = Program("nginx", "NGINX", ("nginx",), "nginx", "nginx", ("usr/sbin/nginx",))
OPENSSL = Program("OpenSSL", "OPENSSL", ("openssl",), "openssl", "openssl")
GNUMERIC = Program("Gnumeric", "SSCONVERT", ("ssconvert",), "gnumeric", "gnumeric")
PROGRAMS = (CHROMIUM, LIBREOFFICE, INITDB, NPM, WASM_LD, NGINX, OPENSSL, GNUMERIC)


def missing() -> list[Program]:
    return [program for program in PROGRAMS if not program.find()]


def install(programs: list[Program]) -> None:
    """Only as root, as in a container: nobody expects a test command to ask for a password."""
    if not (shutil.which("apt-get") and os.geteuid() == 0):
        return
    packages = [program.debian for program in programs]
    print("Installing", *packages, flush=True)
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    for command in (["update"], ["install", "--yes", "--no-install-recommends", *packages]):
        subprocess.run(["apt-get", "-qq", *command], env=environment, check=False)


if __name__ == "__main__":
    if missing():
        install(missing())
    sys.exit("\n".join(program.advice() for program in missing()) or None)
