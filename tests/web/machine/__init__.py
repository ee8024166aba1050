"""One Hypothesis state machine plays an evening through the real views. A new feature adds its rules here."""

import pytest

pytest.register_assert_rewrite("tests.web.machine.evening")
