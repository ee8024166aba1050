"""The rules lab shows what a grappling rule does over many rounds. The engine plays every step."""
