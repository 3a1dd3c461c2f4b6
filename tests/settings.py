"""The real settings, cut off from any real site that the environment points at."""

import atexit
import os
import shutil
import tempfile

for name in [*os.environ]:
    if name in ("DATABASE_URL", "REDIS_URL") or (name.startswith("FROSTRANK_") and "_TEST_" not in name):
        del os.environ[name]
os.environ["FROSTRANK_HOME"] = tempfile.mkdtemp(prefix="frostrank-test-")
atexit.register(shutil.rmtree, os.environ["FROSTRANK_HOME"], ignore_errors=True)

from ratings.site.settings import *  # noqa: E402, F403
from ratings.site.settings import DATABASES, HOME, env  # noqa: E402

if env.str("FROSTRANK_TEST_DATABASE_URL", ""):
    DATABASES["default"] = env.db("FROSTRANK_TEST_DATABASE_URL") | {
        "TEST": {"NAME": f"frostrank_test_{os.getpid()}"}
    }
else:
    # A file, so that the live server's threads get connections of their own.
    DATABASES["default"] |= {"TEST": {"NAME": str(HOME / "test.sqlite3")}, "CONN_MAX_AGE": 0}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

BACKGROUND_THREAD = False  # work is done at once, when the transaction commits
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
