"""The real settings, kept away from the developer's own data folder, database and `.env`."""

import atexit
import os
import shutil
import tempfile

from tests.support.servers import stack

for name in list(os.environ):
    if name.startswith("PARLOUR_") or name in ("DATABASE_URL", "REDIS_URL"):
        del os.environ[name]
os.environ["PARLOUR_ENV_FILE"] = os.devnull
os.environ["PARLOUR_DATA_DIR"] = tempfile.mkdtemp(prefix="parlour-tests-")
atexit.register(shutil.rmtree, os.environ["PARLOUR_DATA_DIR"], ignore_errors=True)
if stack.ON_POSTGRES:
    os.environ["DATABASE_URL"] = stack.postgresql().url

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES, PARLOUR_DATA_DIR  # noqa: E402

# The real hasher takes a third of a second for each password.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if not stack.ON_POSTGRES:
    # A file, as in real use: an in-memory database locks differently between threads.
    DATABASES["default"]["TEST"] = {"NAME": str(PARLOUR_DATA_DIR / "test.sqlite3")}
