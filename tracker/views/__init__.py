"""The views are thin, and there is a module for each page."""
