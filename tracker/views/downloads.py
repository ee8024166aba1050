from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def download(text: str, kind: str, name: str, extension: str) -> HttpResponse:
    """`name` may be anything that a DM typed."""
    response = HttpResponse(text, f"{kind}; charset=utf-8")
    filename = f"{slugify(name) or 'wrastle'}.{extension}"
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response
