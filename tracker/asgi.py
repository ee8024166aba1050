from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from io import BytesIO
from typing import Any

import django
from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.conf import settings
from django.contrib import auth
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.db import Error, close_old_connections, connection
from django.http import HttpRequest, HttpResponseBase
from django.urls import Resolver404, resolve, reverse
from servestatic import ServeStaticASGI

THREADS = 6
UPLOAD_MEGABYTES = 20
MODULE_MEGABYTES = 51  # the biggest module, and the form around it

django.setup(set_prefix=False)
from .campaigns.campaign_file import exporting  # noqa: E402 (it needs the models)

_BIG_UPLOADS = {"import_campaign": exporting.MOST_MEGABYTES, "module": MODULE_MEGABYTES}  # by route


class Pages(ASGIHandler):
    """Left alone, Django gives each request a thread and a database connection until it ends, which a
    stream never does. Here a few threads make every response, and are free again before it is sent."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        reverse("campaigns")  # loads every view now, so that the first visitor does not wait for that
        self._threads = ThreadPoolExecutor(THREADS, "pages")
        self._signals = ThreadPoolExecutor(1, "signals")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async with ThreadSensitiveContext(executor=self._signals):
            megabytes = await self._megabytes_allowed(scope)
            await super().__call__(scope, _within_limit(megabytes, scope, receive, send), send)

    async def _megabytes_allowed(self, scope: Any) -> int:
        """Only a campaign's file or a module may be big, and only from a DM who has signed in."""
        most = _BIG_UPLOADS.get(_route(scope["path"])) if _may_be_big(scope) else None
        if not most:
            return UPLOAD_MEGABYTES
        signed_in = await sync_to_async(_is_signed_in, thread_sensitive=False, executor=self._threads)(scope)
        return most if signed_in else UPLOAD_MEGABYTES

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self._respond, thread_sensitive=False, executor=self._threads)(request)

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)  # which turns any exception into a response
        # SQLite would go on thinking that its file is read-only. A rollback clears `errors_occurred`.
        if connection.errors_occurred or response.status_code >= 500:
            connection.close()
        close_old_connections()
        return response


def _may_be_big(scope: Any) -> bool:
    headers = dict(scope["headers"])
    return b"transfer-encoding" in headers or _promised(scope) > UPLOAD_MEGABYTES * 2**20


def _promised(scope: Any) -> int:
    return int(dict(scope["headers"]).get(b"content-length", 0))


def _route(path: str) -> str:
    try:
        return resolve(path).view_name
    except Resolver404:
        return ""


def _is_signed_in(scope: Any) -> bool:
    """Judges by the request's cookies alone, before any of its body is read."""
    request = ASGIRequest(scope, BytesIO())
    engine = import_module(settings.SESSION_ENGINE)
    request.session = engine.SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    close_old_connections()
    try:
        return auth.get_user(request).is_authenticated
    except Error:
        connection.close()
        return False


def _within_limit(megabytes: int, scope: Any, receive: Any, send: Any) -> Any:
    """Django would spool a body of any size to disk before it asked who had sent it."""
    limit = megabytes * 2**20
    promised = _promised(scope)
    received = 0

    async def limited() -> Any:
        nonlocal received
        if promised <= limit:
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
        refusal = f"That is too big: Wrastle takes up to {megabytes} MB at once."
        headers = [(b"content-type", b"text/plain; charset=utf-8")]
        await send({"type": "http.response.start", "status": 413, "headers": headers})
        await send({"type": "http.response.body", "body": refusal.encode()})
        return {"type": "http.disconnect"}

    return limited


# Browsers ask each time whether a file has changed, so an upgrade never meets an old script.
application = ServeStaticASGI(Pages(), root=settings.STATIC_ROOT, prefix=settings.STATIC_URL, max_age=0)
