"""Refreshes docs/openapi.json and docs/openapi-exact.json, the committed copies of the schema."""

import argparse
import json
import os
import sys

import django

from tests.schema.breaking import breaking_changes
from tests.schema.served import COPY, LASTING_COPY, served, served_to_generators

parser = argparse.ArgumentParser("python -m tests.schema", description=__doc__)
parser.add_argument("--break-clients", action="store_true", help="write it even if it breaks existing clients")
arguments = parser.parse_args()

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
if not arguments.break_clients and (broken := breaking_changes(json.loads(COPY.read_bytes()), served())):
    sys.exit("\n".join(["Not written, because this would break clients (--break-clients overrides):", *broken]))
COPY.write_text(json.dumps(served(), indent=1) + "\n")
LASTING_COPY.write_text(json.dumps(served_to_generators(), indent=1) + "\n")
