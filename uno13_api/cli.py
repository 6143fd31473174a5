"""The `uno13` command. Imports wait until they are needed, so that `verify` runs without Django."""

import argparse
import os
import sys
from collections.abc import Sequence

SERVERS = {
    "serve": "migrate, then run everything until Ctrl-C",
    "web": "serve the API, streams and pages",
    "rest": "serve all but streams under plain WSGI, behind a proxy",
    "worker": "apply timeouts and other due work",
    "notices": "deliver notices",
    "beat": "tell the workers when to look for work",
}
OTHERS = {
    "verify": "check an exported match; needs no server or database",
    "simulate": "let bots play each other, or count the days that a match takes",
    "createsuperuser": "create a staff account for /admin/",
    "backup": "copy the SQLite database while it is in use",
    "restore": "put such a copy back",
    "end_tokens": "sign every account out everywhere",
    "import_sqlite": "move an SQLite database into PostgreSQL",
    "help": "list Django's commands, which all work here too",
}


def main(argv: Sequence[str] | None = None) -> int:
    command, *arguments = (sys.argv[1:] if argv is None else argv) or ["--help"]
    if command in ("-h", "--help"):
        print("usage: uno13 COMMAND [--help]\n")
        print("\n".join(f"  {name:17}{purpose}" for name, purpose in (SERVERS | OTHERS).items()))
        return 0
    if command == "verify":
        from games.fairplay.cli import main as verify

        return verify(arguments)
    return _with_django(command, arguments)


def _with_django(command: str, arguments: list[str]) -> int:
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import CommandError, execute_from_command_line
    from django.db import DatabaseError

    from uno13_api.serving import processes, supervisor

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "uno13_api.settings")
    if command in SERVERS:
        _read_options(command, arguments)
    try:
        settings.INSTALLED_APPS  # noqa: B018 (loads the settings here, where a wrong one gets a plain message)
        if command == "serve":
            return supervisor.serve()
        if command in SERVERS:
            processes.prepare()
            processes.run(command)
        else:
            if command == "createsuperuser":  # it may come before the first `serve`
                execute_from_command_line(["uno13", "migrate", "--verbosity=0"])
            execute_from_command_line(["uno13", command, *arguments])
    except (ImproperlyConfigured, CommandError) as error:
        print(f"uno13: {error}", file=sys.stderr)
        return 1
    except DatabaseError as error:
        if "--traceback" in arguments:
            raise
        print(f"uno13: the database cannot be used: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _read_options(command: str, arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(f"uno13 {command}", description=SERVERS[command])
    if command in ("serve", "web", "rest"):
        parser.add_argument("--host", dest="UNO13_HOST", help="the address to listen on (127.0.0.1)")
        parser.add_argument("--port", dest="PORT", help="the port to listen on (8000)")
    os.environ.update({name: value for name, value in vars(parser.parse_args(arguments)).items() if value})
