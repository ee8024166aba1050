"""The process that works on one job. Internal: `jobs` starts it."""

import os
import sys
from contextlib import suppress

if hasattr(os, "nice"):
    os.nice(19)  # before the imports, which are work too

with suppress(KeyboardInterrupt):
    import django

    django.setup()

    from .worker import work

    work(int(sys.argv[1]))
