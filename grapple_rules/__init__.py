"""This package holds the rules of a fight, free of Django and of storage. `engine.run` is the way in.

Internal: names here may change. The stable interfaces are listed in docs/architecture.md.
"""
