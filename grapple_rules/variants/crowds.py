"""The surround table of first-edition AD&D says how many fit around one target."""

# By the grappler's size, and then the target's.
CROWD_LIMITS = {
    ("S", "S"): 6,
    ("M", "S"): 4,
    ("L", "S"): 2,
    ("S", "M"): 8,
    ("M", "M"): 6,
    ("L", "M"): 4,
    ("S", "L"): 12,
    ("M", "L"): 8,
    ("L", "L"): 6,
}
