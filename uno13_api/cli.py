"""The `uno13` command."""

import os
import sys


def main() -> int:
    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "uno13_api.settings")
    execute_from_command_line(sys.argv)
    return 0
