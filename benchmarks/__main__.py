import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import MANAGE, free_port, heading, listening, report, running, seconds, wait_until

SIZES = ("small", "full", "tenfold")
PARTS = ("demo", "engines", "odds", *SIZES)


def demo() -> None:
    import httpx

    heading("The demo")
    port = free_port()
    with (
        tempfile.TemporaryDirectory() as home,
        running([*MANAGE, "demo", "--port", port], FROSTRANK_HOME=home),
    ):
        took = seconds(
            lambda: (
                wait_until(lambda: listening(port)),
                httpx.get(f"http://127.0.0.1:{port}/", timeout=30).raise_for_status(),
            )
        )
    report("From the end of the install to the home page", f"{took:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description="Prints its figures as Markdown.")
    parser.add_argument("parts", nargs="*", default=PARTS, help=f"any of {', '.join(PARTS)}")
    parser.add_argument(
        "--data", type=Path, default=os.environ.get("FROSTRANK_TEST_DATA"), help="the folder of real results"
    )
    parser.add_argument(
        "--baseline", type=Path, help="a script that prints how many seasons it simulates a second"
    )
    parser.add_argument(
        "--postgres", metavar="URL", help="also run on this server, in a database that is made and dropped"
    )
    parser.add_argument("--no-sqlite", action="store_true")
    options = parser.parse_args()
    if not options.data and {"engines", "odds", "full"} & set(options.parts):
        parser.error("engines, odds and full need real results: give --data, or name the other parts")
    for name in [
        name for name in os.environ if name.startswith("FROSTRANK_") or name in ("DATABASE_URL", "REDIS_URL")
    ]:
        del os.environ[name]  # never a real site's

    if "demo" in options.parts:
        demo()
    if "engines" in options.parts:
        subprocess.run(
            [sys.executable, "-m", "benchmarks.engines", options.data, options.baseline or ""], check=True
        )
    if "odds" in options.parts:
        subprocess.run([sys.executable, "-m", "benchmarks.odds", options.data], check=True)
    for size in (size for size in SIZES if size in options.parts):
        for server in [""] * (not options.no_sqlite) + [options.postgres] * bool(options.postgres):
            subprocess.run(
                [sys.executable, "-m", "benchmarks.site", size, options.data or "", server], check=True
            )


if __name__ == "__main__":
    main()
