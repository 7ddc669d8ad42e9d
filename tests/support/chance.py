"""Makes the system's own chance repeatable, in CPython and in Pyodide alike."""

from collections import defaultdict
from random import Random, SystemRandom


def seed_the_system(seed, patch=setattr):
    """Each `SystemRandom` has its own stream, so work that is begun again draws the same."""
    streams = defaultdict(lambda: Random(seed))

    def seeded(name):
        return lambda self, *given: getattr(streams[self], name)(*given)

    for name in ("random", "getrandbits", "randbytes"):
        patch(SystemRandom, name, seeded(name))
