"""The worker's side of the protocol in docs/workers.md."""

import gc
import json
import math
import mmap
import os
import select
import signal
from collections.abc import Callable
from typing import Any, BinaryIO, NamedTuple, NoReturn

import numpy as np
from arrays import Array, dtype_of, element_of

Options = dict[str, Any]


class Fired(NamedTuple):
    """Results, and the passes that changed the module."""

    results: list[list[Array]]
    passes: list[str]


Answer = str | list[list[Array]] | Fired
# Its first argument is text, or bytes if the request says "binary".
Action = Callable[[Any, Options, list[list[Array]]], Answer]


def read_array(stream: BinaryIO, description: dict[str, Any]) -> Array:
    dtype, shape = dtype_of(description["type"]), description["shape"]
    if dtype.hasobject:
        lengths = (int.from_bytes(stream.read(8), "little") for _ in range(math.prod(shape)))
        return np.array([stream.read(length) for length in lengths], dtype).reshape(shape)
    data = stream.read(math.prod(shape) * dtype.itemsize)
    return np.frombuffer(data, dtype).reshape(shape)


def data_of(array: Array) -> bytes:
    if array.dtype.hasobject:
        return b"".join(len(text).to_bytes(8, "little") + text for text in array.flat)
    return array.tobytes()


def write(stream: BinaryIO, header: dict[str, Any], payload: list[bytes]) -> None:
    stream.writelines([json.dumps(header).encode(), b"\n", *payload])
    stream.flush()


def write_answer(stream: BinaryIO, answer: Answer) -> None:
    if isinstance(answer, str):
        text = answer.encode()
        write(stream, {"text": len(text)}, [text])
        return
    sets, fired = answer if isinstance(answer, Fired) else (answer, [])
    described = [[{"type": element_of(a.dtype), "shape": a.shape} for a in s] for s in sets]
    write(stream, {"results": described, "fired": fired}, [data_of(a) for s in sets for a in s])


def answer_requests(answers: BinaryIO, actions: dict[str, Action], busy: mmap.mmap) -> NoReturn:
    """`busy` is set from when a request has been read until its answer is ready."""
    requests = os.fdopen(0, "rb")
    while line := requests.readline():
        request = json.loads(line)
        if request["action"] == "renew":
            busy[0] = True
            break
        module = requests.read(request["text"])
        text = module if request.get("binary") else module.decode(errors="replace")
        inputs = [[read_array(requests, d) for d in s] for s in request["inputs"]]
        busy[0] = True
        try:
            answer = actions[request["action"]](text, request["options"], inputs)
        except Exception as error:  # noqa: BLE001 - misfold decides what an error means
            busy[0] = False
            write(answers, {"error": str(error) or type(error).__name__}, [])
        else:
            busy[0] = False
            write_answer(answers, answer)
    os._exit(0)


def serve(engine: str, actions: dict[str, Action]) -> None:
    """Answers requests, until SIGTERM or the end of standard input.

    Loading an engine takes seconds. So a forked child answers, and one that dies is soon replaced.
    The engine must not have started any thread yet.
    """
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What the engine prints must not get into the answers.
    write(answers, {"protocol": 1, "engine": engine, "forks": True}, [])
    gc.freeze()  # Or else each child's collector would copy every page.
    awaited = {signal.SIGCHLD, signal.SIGTERM}
    signal.pthread_sigmask(signal.SIG_BLOCK, awaited)
    ended = select.poll()
    ended.register(0, select.POLLHUP)
    while not ended.poll(0):
        busy = mmap.mmap(-1, 1)
        if not (child := os.fork()):
            signal.pthread_sigmask(signal.SIG_UNBLOCK, awaited)
            answer_requests(answers, actions, busy)
        while not (found := os.waitpid(child, os.WNOHANG))[0]:
            if signal.sigwait(awaited) == signal.SIGTERM:
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)  # Only then does its CPU time count.
                os._exit(0)
        if not busy[0]:  # A new child would answer a request that is taken for the one that died.
            if os.WIFSIGNALED(found[1]):
                os.kill(os.getpid(), os.WTERMSIG(found[1]))
            os._exit(os.WEXITSTATUS(found[1]))
        write(answers, {"ended": found[1]}, [])
