"""From the command to the first page: `python -m benchmarks.start`."""

import argparse
import compileall
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

import parlour
from tests.support.servers import Player, ServerProcess


def first_page(data: str) -> tuple[float, float, float]:
    """Seconds by the clock, seconds of CPU, and MiB."""
    start = time.perf_counter()
    with (
        ServerProcess("--data", data, environment={"PARLOUR_WARM_UP": "on"}) as server,
        Player(server.url) as player,
    ):
        player.get("/").raise_for_status()
        seconds, process = time.perf_counter() - start, psutil.Process(server.process.pid)
        return seconds, sum(process.cpu_times()[:2]), process.memory_info().rss / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    runs = parser.parse_args().runs
    # As an installer does.
    compileall.compile_dir(Path(parlour.__file__).parent, quiet=1)
    new, again = [], []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as data:
            new.append(first_page(data))
            again.append(first_page(data))
    print("| Start | Median | Slowest | CPU | Memory |")
    print("|---|---|---|---|---|")
    for name, results in {"Making the database": new, "Later": again}.items():
        seconds, cpu, memory = zip(*results, strict=True)
        print(
            f"| {name} | {median(seconds):.2f} s | {max(seconds):.2f} s "
            f"| {median(cpu):.2f} s | {median(memory):.0f} MiB |"
        )


if __name__ == "__main__":
    main()
