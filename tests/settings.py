"""The product's settings, with a scratch data folder and database for each run, and nothing slow."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="uno13-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
os.environ.update(UNO13_DATA_DIR=_scratch, UNO13_SANDBOX="1", UNO13_RATE_LIMITS="off", UNO13_ENV="development")

from uno13_api.settings import *  # noqa: E402, F403
from uno13_api.settings import DATABASES, REDIS_URL  # noqa: E402

_database = DATABASES["default"]
if REDIS_URL:
    _database["TEST"] = {"NAME": f"test_{_database['NAME']}_{os.getpid()}"}
else:
    # A file, since threads do not lock an in-memory database as they do the real one.
    _database["TEST"] = {"NAME": f"{_scratch}/test.sqlite3"}
    _database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

UNO13_REDIS_PREFIX = f"uno13:{_database['TEST']['NAME']}:"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # else every test client lists all static files
