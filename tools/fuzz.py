"""Fuzzes one of our parsers, guided by coverage: `python -m tools.fuzz boards --seconds 600`.

It needs Atheris, which the other checks do not: `uv pip install atheris`. An input that fails is
printed and saved; add it to FINDINGS in tests/test_parsers.py.
"""

import argparse
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["parlour"]):
    from tools.parsers import PARSERS

SLOWEST_SECONDS = 20


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("parser", choices=PARSERS)
    arguments.add_argument("--seconds", type=int, default=600)
    given = arguments.parse_args()
    check, seeds = PARSERS[given.parser]
    corpus = Path(tempfile.mkdtemp(prefix=f"fuzz-{given.parser}-"))
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    options = {
        "max_total_time": given.seconds,
        "timeout": SLOWEST_SECONDS,
        "artifact_prefix": f"{corpus}/",
        "print_final_stats": 1,
    }
    atheris.Setup(["fuzz", str(corpus), *(f"-{k}={v}" for k, v in options.items())], check)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
