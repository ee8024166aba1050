from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import split_domain_port
from django.utils.deprecation import MiddlewareMixin

from .hosting import network
from .views.errors import plain
from .views.signin import signed_out

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
)


class Guard(MiddlewareMixin):
    """Answers only to this computer's own names, so that no website can point one of its names at us."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.path == "/health/":  # a load balancer asks by whatever address it likes
            return None
        host, _port = split_domain_port(request.get_host())
        if network.is_own_host(host):
            return None
        message = "Wrastle does not answer to this address. Use the link that the DM’s Share button shows."
        return plain(message, 400)

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        response["Cache-Control"] = "no-store"
        return response


class SignInRequired(LoginRequiredMiddleware):
    """Every route is the DM's unless it says otherwise."""

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        return signed_out(request)
