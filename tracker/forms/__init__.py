"""Forms, by page. They read what was typed and turn it into commands."""
