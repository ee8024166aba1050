"""There is a module of forms for each page. They read what was typed and turn it into commands."""
