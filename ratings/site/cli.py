import gc
import os
import sys


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ratings.site.settings")
    # The matrices here are tiny, and idle BLAS threads only fight the other processes for cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # An import makes millions of small objects and no cycles, so frequent collections only cost time.
    gc.set_threshold(50_000, 20, 20)
    # A locale's own encoding may lack the letters of an athlete's name.
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    if sys.argv[1:] == ["--version"]:
        from ratings import __version__

        return print(f"Frostrank {__version__}")
    if sys.argv[1:2] == ["demo"]:
        from ratings.site.home import use_demo_home

        use_demo_home(sys.argv[2:])
    from django.core.management import execute_from_command_line

    try:
        execute_from_command_line(sys.argv)
        sys.stdout.flush()
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
