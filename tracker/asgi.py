from typing import Any

from asgiref.sync import ThreadSensitiveContext
from django.conf import settings
from django.core.asgi import get_asgi_application
from servestatic import ServeStaticASGI

from .live import hub

_django = get_asgi_application()


async def _pages(scope: Any, receive: Any, send: Any) -> None:
    # Django gives each request a thread and a database connection until it ends. Streams share one.
    executor = hub.executor if scope["path"].endswith("/live/") else None
    async with ThreadSensitiveContext(executor=executor):
        await _django(scope, receive, send)


# Browsers ask each time whether a file has changed, so an upgrade never meets an old script.
application = ServeStaticASGI(_pages, root=settings.STATIC_ROOT, prefix=settings.STATIC_URL, max_age=0)
