"""A repeated request is harmless, because its key is committed with its write.

A page sends a random token as `once`, from `{% once %}` or from its script, and keeps it until it hears
back. The key is that token together with what was sent.
"""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django_htmx.http import HttpResponseClientRedirect

from ..models import Repeated, Submission
from .errors import from_script

View = Callable[..., HttpResponse]


def token_of(request: HttpRequest) -> str:
    """Returns the first half of the key, or a blank if the request has no token."""
    token = request.POST.get("once") or request.GET.get("unanswered")
    return _digest(request.user.pk, token) if token else ""


def _key_of(request: HttpRequest) -> str:
    """What was typed is part of it, since someone who goes back and changes a form means a second thing."""
    files = []
    for field in request.FILES:
        files += [(file.name, file.size) for file in request.FILES.getlist(field)]
    return token_of(request) + _digest(request.get_full_path(), sorted(request.POST.lists()), files)


def _digest(*facts: object) -> str:
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:32]


def _record_of(request: HttpRequest) -> QuerySet[Submission]:
    return Submission.objects.filter(fingerprint=_key_of(request))


def claim(request: HttpRequest, led_to: str = "") -> None:
    """Call it in the transaction of the write. It raises `Repeated` if that has been made already."""
    if token_of(request):
        Submission.claim(_key_of(request), led_to)


def release(request: HttpRequest) -> None:
    """Call it if the request turned out to change nothing."""
    _record_of(request).delete()


@contextmanager
def first_time(request: HttpRequest) -> Iterator[None]:
    with transaction.atomic():
        claim(request)
        yield


def was_saved(request: HttpRequest) -> bool:
    """Returns True if the page asks after a write whose reply it lost, and that write was made."""
    token = token_of(request)
    return bool(token) and Submission.objects.filter(fingerprint__startswith=token).exists()


def led_as_before(request: HttpRequest) -> HttpResponse:
    led_to = _record_of(request).get().led_to
    return HttpResponseClientRedirect(led_to) if from_script(request) else HttpResponseRedirect(led_to)


def once(view: View) -> View:
    """Guards a view that redirects when it has made something. A repeat is led to the same place."""

    @wraps(view)
    def guarded(request: HttpRequest, **path: Any) -> HttpResponse:
        if request.method != "POST":
            return view(request, **path)
        try:
            with first_time(request):
                response = view(request, **path)
                if led_to := response.get("Location") or response.get("HX-Redirect"):
                    _record_of(request).update(led_to=led_to)
                else:
                    release(request)
        except Repeated:
            return led_as_before(request)
        return response

    return guarded
