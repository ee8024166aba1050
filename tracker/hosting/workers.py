"""Several server processes share one socket. Uvicorn's own supervisor cannot run our `Server`."""

import logging
import multiprocessing
import signal
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

import django

from .server import Server

_spawn = multiprocessing.get_context("spawn")

logger = logging.getLogger(__name__)


def supervise(listener: socket.socket, count: int, when_ready: Callable[[], None]) -> bool:
    """Runs until told to stop, and replaces a worker that dies. Returns False if one could not start."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    workers: list[BaseProcess] = []
    try:
        pipes = [_start(listener, count, workers) for _ in range(count)]
        if not all(map(_came_up, pipes)):
            return False
        when_ready()
        while True:
            ended = wait([worker.sentinel for worker in workers])
            time.sleep(1)  # so that a worker that cannot run does not spin
            dead = [worker for worker in workers if worker.sentinel in ended]
            for worker in dead:
                logger.error("A worker ended with status %s. Starting another.", worker.exitcode)
                workers.remove(worker)
                _came_up(_start(listener, count, workers))
    except KeyboardInterrupt:
        return True
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()


def _start(listener: socket.socket, count: int, workers: list[BaseProcess]) -> Connection:
    ours, theirs = _spawn.Pipe(duplex=False)
    worker = _spawn.Process(target=_work, args=[listener, count, theirs])
    worker.start()
    workers.append(worker)
    theirs.close()
    return ours


def _came_up(pipe: Connection) -> bool:
    with pipe, suppress(EOFError):
        return bool(pipe.recv())
    return False


def _work(listener: socket.socket, count: int, pipe: Connection) -> None:
    django.setup()
    Server(listener, lambda: pipe.send(True), hosted=True, workers=count).play()
