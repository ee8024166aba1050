"""What earlier releases stored, turned into what is stored today. It is all plain JSON, in and out."""
