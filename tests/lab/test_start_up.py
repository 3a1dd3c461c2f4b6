import os
import subprocess
import sys
from pathlib import Path

HEAVY = {"markdown_it", "nh3", "latex2mathml", "PIL"}


def test_commands_do_not_load_what_only_writing_needs():
    script = "import sys, django; django.setup(); import lab.admin, lab.urls; print(*sys.modules)"
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
    loaded = subprocess.check_output(
        [sys.executable, "-c", script], env=environment, cwd=Path(__file__).parents[2], text=True
    )
    assert not HEAVY & set(loaded.split())
