"""Using the add box and the dialogs as a browser would."""

import html
import re

from .dm import Dm, text


def hidden_fields(response):
    found = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', response.content.decode())
    return {name: html.unescape(value) for name, value in found}


def as_sent(*forms):
    values = {field.html_name: field.value() for form in forms for field in form}
    return {name: value for name, value in values.items() if value is not None and value is not False}


class Box:
    def __init__(self, client, base):
        self.client, self.url = client, f"{base}arrivals/"

    def read(self, typed="", status=200, **data):
        self.response = self.client.post(self.url, {"name": typed, **data})
        assert self.response.status_code == status, text(self.response)
        return text(self.response)

    def confirm(self, status=200, **corrections):
        """Corrections are named like row0_ac. None unticks."""
        form = self.response.context["form"]
        sent = as_sent(form, *form.rows) | {
            name.replace("_", "-", 1): value for name, value in corrections.items()
        }
        self.response = self.client.post(f"{self.url}join/", {k: v for k, v in sent.items() if v is not None})
        assert self.response.status_code == status, text(self.response)
        return text(self.response)

    def add(self, typed="", **corrections):
        self.read(typed)
        return self.confirm(**corrections)


def new_encounter(client, campaign, name="", **data):
    """With whoever the page ticks."""
    url = f"/campaigns/{campaign.pk}/encounters/new/"
    client.post(url, as_sent(client.get(url).context["form"]) | {"name": name} | data)
    return Dm(client, campaign.encounters.latest("pk"))


def end(dm, **data):
    return dm.post("end/", **as_sent(dm.get("end/").context["form"]) | data)


def share_out(dm, status=302, **data):
    return dm.post("summary/", status, **as_sent(dm.get("summary/").context["form"]) | data)
