"""The rules lab: what a grappling rule does over many rounds. Every step is played by the engine."""
