"""The worker's side of the protocol in docs/workers.md."""

import json
import math
import os
from collections.abc import Callable
from typing import Any, BinaryIO

import numpy as np
from arrays import Array, dtype_of, element_of

Options = dict[str, Any]
Answer = str | list[list[Array]]
Action = Callable[[str, Options, list[list[Array]]], Answer]


def read_array(stream: BinaryIO, description: dict[str, Any]) -> Array:
    dtype, shape = dtype_of(description["type"]), description["shape"]
    data = stream.read(math.prod(shape) * dtype.itemsize)
    return np.frombuffer(data, dtype).reshape(shape)


def write(stream: BinaryIO, header: dict[str, Any], payload: list[bytes]) -> None:
    stream.writelines([json.dumps(header).encode(), b"\n", *payload])
    stream.flush()


def write_answer(stream: BinaryIO, answer: Answer) -> None:
    if isinstance(answer, str):
        text = answer.encode()
        write(stream, {"text": len(text)}, [text])
        return
    described = [[{"type": element_of(a.dtype), "shape": a.shape} for a in s] for s in answer]
    write(stream, {"results": described}, [a.tobytes() for s in answer for a in s])


def serve(engine: str, actions: dict[str, Action]) -> None:
    """Answers requests until standard input ends."""
    requests, answers = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What the engine prints must not get into the answers.
    write(answers, {"protocol": 1, "engine": engine}, [])
    while line := requests.readline():
        request = json.loads(line)
        text = requests.read(request["text"]).decode(errors="replace")
        inputs = [[read_array(requests, d) for d in s] for s in request["inputs"]]
        try:
            answer = actions[request["action"]](text, request["options"], inputs)
        except Exception as error:  # noqa: BLE001 - misfold decides what an error means
            write(answers, {"error": str(error) or type(error).__name__}, [])
        else:
            write_answer(answers, answer)
