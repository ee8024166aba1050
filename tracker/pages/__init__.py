"""Plain values for the templates to lay out."""
