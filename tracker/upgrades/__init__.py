"""These modules turn what earlier releases stored into what is stored today."""
