"""The real settings, on a computer whose only address is the one written in its data folder."""

from tracker.data_folder import DATA_DIR
from tracker.hosting import network
from tracker.settings import *  # noqa: F403

network.lan_addresses = lambda: [network.Address((DATA_DIR / "address").read_text(), "wlan0")]
