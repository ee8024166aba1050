from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from ..models import SignInLink
from .access import dm


@login_not_required
@require_GET
def signin(request: HttpRequest, token: str) -> HttpResponse:
    if user := SignInLink.redeem(token):
        login(request, user)
    elif not request.user.is_authenticated:
        return render(request, "signed_out.html", {"link_is_spent": True}, status=403)
    playing = dm(request).campaigns.filter(deleted_at=None, running__isnull=False)
    latest = playing.order_by("-running__played_at").first()
    return redirect(latest.running if latest and latest.running else "campaigns")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "signed_out.html", status=403)
