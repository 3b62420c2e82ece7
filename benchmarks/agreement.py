"""Does the fast path agree with the live engine? Run: python -m benchmarks.agreement [FIGHTS]

The test suite's comparison, on far more live fights than it has time for. Of some 200 figures,
chance alone puts about one in twenty beyond 2 standard errors, and the worst near 3.
"""

import sys

from powerpatch.simulation.fast.engine import Engine
from powerpatch.simulation.played import play_out
from tests.simulation.scenes import SCENES, disagreements


def main(live_fights: int) -> None:
    for name, scene in SCENES.items():
        trial = scene()
        fast, live = Engine(trial).run(200_000, "fast"), play_out(trial, live_fights, "live")
        found = disagreements(fast, live)
        beyond, worst = sum(errors > 2 for errors in found.values()), max(found, key=found.get)
        print(
            f"{name}: {beyond} of {len(found)} beyond 2; worst {found[worst]:.1f} ({worst})",
            flush=True,
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 4000)
