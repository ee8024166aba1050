"""These chores are done at each start, and then daily."""

import logging
import sqlite3
import threading
import time
from typing import NoReturn

from django.contrib.sessions.backends.db import SessionStore
from django.db import Error, connection
from django.utils import timezone

from ..models import Campaign, Encounter, LabJob, ModuleReading, Submission
from ..models.campaign import KEEP_DELETED, LONGEST_IMPORT
from ..models.submission import KEEP_SUBMISSIONS
from . import backups
from .schema import Unusable

_DAY_SECONDS = 24 * 60 * 60

logger = logging.getLogger(__name__)


def start() -> None:
    _own_up_to_interruptions()
    chores()
    threading.Thread(target=_daily, name="maintenance", daemon=True).start()


def _own_up_to_interruptions() -> None:
    """Work that the last server left unfinished would seem to go on. Any that is still going now stops."""
    ModuleReading.objects.filter(plan__isnull=True, problem="").update(problem="The reading was interrupted.")
    LabJob.objects.filter(state=LabJob.State.RUNNING).update(state=LabJob.State.FAILED)


def chores() -> None:
    """Nothing is thrown away without a backup, and a failure does not stop the game."""
    try:
        backups.sweep(_DAY_SECONDS)
        backups.keep("automatic")
        for model in (Encounter, Campaign):
            model.objects.filter(deleted_at__lt=timezone.now() - KEEP_DELETED).delete()
        Campaign.objects.filter(arriving=True, deleted_at__lt=timezone.now() - LONGEST_IMPORT).delete()
        Submission.objects.filter(sent_at__lt=timezone.now() - KEEP_SUBMISSIONS).delete()
        SessionStore.clear_expired()
    except (OSError, Error, sqlite3.Error, Unusable) as error:
        logger.error("Wrastle could not make its automatic backup and tidy up: %s", error)
    finally:
        connection.close()


def _daily() -> NoReturn:
    while True:
        time.sleep(_DAY_SECONDS)
        chores()
