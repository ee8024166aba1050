"""This package holds who can be picked in the rules lab, and the jobs that work out its answers."""
