"""Thin views, by page."""
