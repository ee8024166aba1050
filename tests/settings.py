"""The real settings, kept away from the real data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["WRASTLE_DATA_DIR"] = tempfile.mkdtemp(prefix="wrastle-tests-")
atexit.register(shutil.rmtree, os.environ["WRASTLE_DATA_DIR"], ignore_errors=True)

from tracker.settings import *  # noqa: E402, F403
