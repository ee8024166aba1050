"""This package holds everything that is stored or served.

Internal: see docs/architecture.md for what is stable.
"""
