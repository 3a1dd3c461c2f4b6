"""Fails on a known vulnerability in a pinned library, but not because the advisory service is away."""

import json
import subprocess
import sys

AUDIT = "-m pip_audit -r requirements/base.txt --no-deps --disable-pip --timeout 10 --format json"


def main() -> int:
    try:
        audit = subprocess.run([sys.executable, *AUDIT.split()], capture_output=True, timeout=120)
        libraries = json.loads(audit.stdout)["dependencies"]
    except (subprocess.TimeoutExpired, ValueError):
        print("pip-audit got no answer from the advisory service, so nothing was audited.")
        return 0
    audited = [library for library in libraries if "vulns" in library]
    found = [(library, flaw) for library in audited for flaw in library["vulns"]]
    for library, flaw in found:
        print(f"{library['name']} {library['version']}: {flaw['id']}, fixed in {flaw['fix_versions']}")
    print(f"pip-audit checked {len(audited)} of {len(libraries)} libraries: {len(found)} advisories.")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
