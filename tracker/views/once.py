"""A form that makes something makes it once, however often it is sent.

Its template has `{% once %}`, which marks each showing of the form, and its view has `@once`. The view
shows that it has succeeded by redirecting, and a second sending is led to the same place.
"""

import hashlib
import json
import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRedirect

from ..models import Submission
from .errors import from_script, plain

PATIENCE_SECONDS = 10  # a request that waits holds one of only a few threads
AT_WORK = "That was sent twice, and Wrastle is still at work on the first. It will be done only once."
_PAUSE_SECONDS = 0.05

View = Callable[..., HttpResponse]


def once(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **path: Any) -> HttpResponse:
        if not request.POST.get("once"):
            return view(request, **path)
        submission, is_first = _wait_for_turn(_fingerprint(request))
        if not is_first:
            return _answer_again(request, submission)
        try:
            response = view(request, **path)
            submission.led_to = response.get("Location") or response.get("HX-Redirect") or ""
        finally:
            if submission.led_to:
                submission.save()
            else:
                submission.delete()  # nothing was made, so it may be tried again
        return response

    return guarded


def _fingerprint(request: HttpRequest) -> str:
    """What was typed is part of it: someone who goes back and changes the form means a second thing."""
    files = []
    for field in request.FILES:
        files += [(file.name, file.size) for file in request.FILES.getlist(field)]
    sent = [request.user.pk, request.get_full_path(), sorted(request.POST.lists()), files]
    return hashlib.sha256(json.dumps(sent).encode()).hexdigest()


def _wait_for_turn(fingerprint: str) -> tuple[Submission, bool]:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        submission, is_first = Submission.objects.get_or_create(fingerprint=fingerprint)
        if is_first or submission.led_to or time.monotonic() > deadline:
            return submission, is_first
        time.sleep(_PAUSE_SECONDS)


def _answer_again(request: HttpRequest, first: Submission) -> HttpResponse:
    if from_script(request):
        return HttpResponseClientRedirect(first.led_to) if first.led_to else plain(AT_WORK, 503)
    if first.led_to:
        return HttpResponseRedirect(first.led_to)
    return render(request, "at_work.html", {"message": AT_WORK}, status=409)
