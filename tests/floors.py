"""Prints pip constraints for the lowest versions that pyproject.toml allows: `make floors` tests with those."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
extras = [each for name, listed in project["optional-dependencies"].items() if name != "dev" for each in listed]
for requirement in project["dependencies"] + extras:
    found = re.match(r"([\w.-]+)(?:\[.*\])?>=([\w.]+)", requirement)
    if found is None:
        raise SystemExit(f"pyproject.toml gives no lowest version for {requirement}.")
    print(f"{found[1]}=={found[2]}")
