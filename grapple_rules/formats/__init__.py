"""This package reads the files that people write and keep: rulesets, house rules and scenarios."""
