"""This package runs the server and keeps its data safe. Nothing here knows the game."""
