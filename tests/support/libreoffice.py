"""LibreOffice, with one profile for a whole run: making one takes longer than most conversions."""

import subprocess
from pathlib import Path

from tests.support.runs import shared_folder
from tests.support.servers import PATIENCE
from tools.programs import LIBREOFFICE


def libreoffice(*arguments, module=None):
    """`module` is Basic, for an argument that names a macro. It needs an earlier call."""
    with shared_folder("libreoffice") as profile:
        if module:
            Path(profile, "user/basic/Standard/Module1.xba").write_text(module, encoding="utf-8")
        command = LIBREOFFICE.path(), f"-env:UserInstallation={profile.as_uri()}", "--headless"
        ended = subprocess.run(
            [*command, *arguments], capture_output=True, text=True, timeout=PATIENCE
        )
    assert ended.returncode == 0, f"LibreOffice failed: {ended.stderr}"
