"""A DM at the table, through the same requests that the page makes."""

import html
import re

from tracker.fights import history, snapshots, storage
from tracker.models import Encounter

GOBLINS = ("Goblin 1", "Goblin 2", "Goblin 3", "Goblin 4")


def text(response):
    """A page as someone would read it."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", response.getvalue().decode())).split())


class Dm:
    def __init__(self, client, encounter):
        self.client = client
        self.pk = encounter.pk
        self.base = encounter.get_absolute_url()

    @property
    def encounter(self):
        return Encounter.objects.get(pk=self.pk)

    @property
    def fight(self):
        encounter = self.encounter
        return snapshots.as_shown(encounter, storage.load(encounter))

    def __getitem__(self, label):
        return next(who for who in self.fight.combatants.values() if who.label == label)

    def key_of(self, label):
        fight = snapshots.of(self.encounter)
        return next(who.key for who in fight.combatants.values() if who.label == label)

    def get(self, path="", **query):
        return self.client.get(self.base + path, query)

    def post(self, path, status=200, **data):
        response = self.client.post(self.base + path, {"revision": self.encounter.revision} | data)
        assert response.status_code == status, text(response)
        return response

    def on(self, label, path="", **data):
        return self.post(f"combatants/{self.key_of(label)}/{path}", **data)

    def round(self, *faces, **data):
        faces = zip(self.fight.sides, faces or (5, 2), strict=False)
        return self.post("round/", **{f"side_{key}": face for key, face in faces}, **data)

    def picks(self, by, target=None):
        labels = [by] if isinstance(by, str) else by
        return {"by": list(map(self.key_of, labels)), "target": self.key_of(target) if target else ""}

    def act(self, action, by, target=None, die="", **data):
        return self.post("act/", action=action, die=die, **self.picks(by, target), **data)

    def overrule(self, label, place=0):
        """Presses Overrule for one of the newest entry's rolls whose label begins so."""
        verdicts = history.done(self.encounter)[0].verdicts
        rolls = [verdict["roll"] for verdict in verdicts if verdict["label"].startswith(label)]
        return self.post("overrule/", overrule=rolls[place])

    def add(self, name, **data):
        return self.post("join/", **{"name": name, "ac": 7, "side": 1, "armed": "on"} | data)

    def hurt(self, label, amount, **data):
        return self.on(label, "hp/", amount=amount, **data)

    def grab(self):
        """The post's example, as far as the goblins' hold."""
        self.round()
        return self.act("grapple", GOBLINS, "Aramin", "15 1")

    def holders(self, label):
        return [who.label for who in self.fight.holders_of(self[label])]

    @property
    def log(self):
        """Oldest first."""
        return [line["text"] for entry in history.done(self.encounter).reverse() for line in entry.lines]
