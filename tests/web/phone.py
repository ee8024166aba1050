"""A player, through the same requests that their page makes."""

import html
import re
from urllib.parse import urlencode

from django.template.loader import render_to_string
from django.test import Client

from tracker.models import Campaign
from tracker.pages.inbox import inbox
from tracker.players import seats

from .conftest import HOST
from .dm import text


def inbox_of(dm):
    return inbox(dm.encounter)


def inbox_text(dm):
    shown = render_to_string("inbox/contents.html", {"inbox": inbox_of(dm)})
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", shown)).split())


def accept(dm, status=200):
    """The one that has the key."""
    return dm.post("inbox/accept/", status, ticket=inbox_of(dm).acceptable[0].ticket)


def seated(dm, *names, automatic=False):
    phone = Phone(dm.encounter.campaign)
    phone.sit(*names)
    dm.post("inbox/admit/", ticket=inbox_of(dm).askers[-1].asked_places)
    if automatic:
        seat = phone.campaign.seats.last()
        dm.client.post(
            f"{phone.campaign.get_absolute_url()}share/seats/", {"seat": seat.pk, "automatic": "on"}
        )
    return phone


class Phone:
    def __init__(self, campaign):
        self.campaign = Campaign.objects.get(pk=campaign.pk)
        self.base = f"/watch/{self.campaign.watch_token}/"
        self.client = Client(headers=HOST | {"x-wrastle-phone": "1"}, enforce_csrf_checks=True)
        self.role = None

    def key_of(self, name):
        return next(place.role for place in seats.playable(self.campaign) if place.name == name)

    def page(self):
        return self.client.get(self.base)

    def own(self, **picks):
        if picks and "moment" not in picks:
            picks["moment"] = self.field("moment")
        query = {"form": urlencode(picks, doseq=True)} if picks else {}
        return self.client.get(self.base + "own/", query)

    def sees(self, **picks):
        return text(self.own(**picks))

    def fields(self, name, **picks):
        found = re.findall(rf'name="{name}" value="([^"]*)"', self.own(**picks).content.decode())
        return [html.unescape(value) for value in found]

    def field(self, name):
        return self.fields(name)[0]

    def post(self, path, status=204, **data):
        response = self.client.post(self.base + path, {"role": self.role or ""} | data)
        assert response.status_code == status, text(response)
        return response

    def sit(self, *names, status=204):
        keys = [self.key_of(name) for name in names]
        self.role = keys[0] if keys else None
        return self.post("sit/", status, role=keys)

    def act(self, action, target=(), dice=(), status=204, **data):
        """`dice` go into the boxes in order."""
        picks = {"action": action, "target": target} | data
        if dice:
            boxes = re.findall(r'name="(die-[^"]*)"', self.own(**picks).content.decode())
            picks |= dict(zip(boxes, dice, strict=False))
        if "moment" not in picks:
            picks["moment"] = self.field("moment")
        return self.post("act/", status, **picks)

    def throw(self, path, die="", status=204, question=None):
        return self.post(path, status, die=die, question=question or self.field("question"))
