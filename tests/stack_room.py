"""A pytest plugin that saves the web tests about a twentieth of their time.

CPython keeps frames in 16 KB chunks, and hands a chunk back to the system as soon as it is empty. Under
pytest's frames, a template's often lie across the edge of one, so that every call maps and unmaps memory.
"""

from functools import partial

import pytest


def _with_room(test, /, **fixtures):
    return test(**fixtures)


# A frame of just over half a megabyte gets a chunk of a whole one, and the rest is left for those above it.
_with_room.__code__ = _with_room.__code__.replace(co_stacksize=2**16)


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call(pyfuncitem):
    test = pyfuncitem.obj
    pyfuncitem.obj = partial(_with_room, test)
    try:
        return (yield)
    finally:
        pyfuncitem.obj = test
