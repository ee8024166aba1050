"""This package holds a fight as frozen values, and the words for what happens in it."""
