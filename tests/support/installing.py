import os
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
UV = shutil.which("uv") or ROOT / ".uv" / "bin" / "uv"


def run(*command, cwd):
    environment = {k: v for k, v in os.environ.items() if not k.startswith("GIT_")}
    ended = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    return ended.stdout
