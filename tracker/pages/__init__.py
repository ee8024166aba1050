"""This package makes plain values for the templates to lay out."""
