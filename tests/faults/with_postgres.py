"""`python -m tests.faults.with_postgres make test` runs the tests on a throwaway PostgreSQL."""

import os
import subprocess
import sys

from tests.faults.servers import Postgres

if __name__ == "__main__":
    with Postgres() as server:
        sys.exit(
            subprocess.call(sys.argv[1:], env=os.environ | {"FROSTRANK_TEST_DATABASE_URL": server.url()})
        )
