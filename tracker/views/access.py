"""Finding what a request names, among what its DM owns. Anyone else's is simply not found."""

from typing import cast

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from ..models import Campaign, Encounter


def dm(request: HttpRequest) -> User:
    return cast(User, request.user)  # the middleware has turned everyone else away


def own_campaign(request: HttpRequest, pk: int, *, deleted: bool = False) -> Campaign:
    return get_object_or_404(dm(request).campaigns, pk=pk, deleted_at__isnull=not deleted)


def own_encounter(request: HttpRequest, pk: int, *, deleted: bool = False) -> Encounter:
    encounters = Encounter.objects.filter(campaign__owner=dm(request), campaign__deleted_at=None)
    return get_object_or_404(
        encounters.select_related("campaign__house_rules"), pk=pk, deleted_at__isnull=not deleted
    )
