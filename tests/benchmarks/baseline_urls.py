from django.contrib.auth.decorators import login_not_required
from django.contrib.contenttypes.models import ContentType
from django.http import HttpResponse
from django.urls import path
from django.utils.crypto import get_random_string

from tracker import urls


@login_not_required
def baseline(request):
    """Commits one row, in a table that the fight does not use, and returns one line."""
    ContentType.objects.create(app_label="baseline", model=get_random_string(20))
    return HttpResponse("ok\n")


urlpatterns = [path("baseline/", baseline), *urls.urlpatterns]
