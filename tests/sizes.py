"""How far the random tests go. Every check is made either way; .ci/run asks for more tries of some."""

import os

SLOW_TO_PLAY = ("unearthed_arcana", "dmg", "d20")  # they throw several dice for each grappler


def tries(usually, *, thorough):
    return thorough if os.environ.get("WRASTLE_THOROUGH") else usually


def tries_under(variant, in_full):
    return tries(in_full // 3, thorough=in_full) if variant in SLOW_TO_PLAY else in_full
