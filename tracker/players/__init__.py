"""This package decides what players may see and send, and holds what their page shares with the DM's."""
