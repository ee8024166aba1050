"""The rules lab as a DM meets it: who can be picked, and the jobs that work out the answers."""
