"""Times clmm.matmul on pyopencl arrays beside the C call on the same buffers.

usage: python python/bench/matmul.py [SIZE...]

The C call is clmm_sgemm through ctypes, with its arguments converted beforehand. pyopencl's
PYOPENCL_CTX chooses the device.
"""

import statistics
import sys
import time
from collections.abc import Callable
from ctypes import c_float, c_int64, c_uint32, c_void_p
from typing import Any

import numpy as np
import pyopencl as cl
from pyopencl.array import empty_like, to_device

import clmm
from clmm._handles import on_queue
from clmm._library import Option, check, library

ROUNDS = 7


def c_call(queue: Any, a: Any, b: Any, c: Any) -> Callable[[], object]:
    handle, n = on_queue(queue.int_ptr), c_int64(a.shape[0])
    lhs, rhs, out = ((c_void_p(each.data.int_ptr), c_int64(0), n) for each in (a, b, c))
    options = Option.ROW_MAJOR, Option.NO_TRANS, Option.NO_TRANS
    arguments = *options, n, n, n, c_float(1), *lhs, *rhs, c_float(0), *out, c_uint32(0), None, None
    return lambda: check(library.clmm_sgemm(handle.pointer, *arguments))


def microseconds(queue: Any, call: Callable[[], object], count: int) -> tuple[float, float]:
    """The median time in which a call returns, and that in which its product ends."""
    returned, ended = [], []
    for _ in range(count):
        start = time.perf_counter()
        call()
        returned.append(time.perf_counter() - start)
        queue.finish()
        ended.append(time.perf_counter() - start)
    return 1e6 * statistics.median(returned), 1e6 * statistics.median(ended)


def measure(queue: Any, n: int) -> None:
    left, right = np.random.default_rng(n).uniform(-1, 1, (2, n, n)).astype(np.float32)
    a, b = to_device(queue, left), to_device(queue, right)
    c, out = empty_like(a), empty_like(a)
    calls: dict[str, Callable[[], object]] = {
        "clmm_sgemm": c_call(queue, a, b, c),
        "matmul(a, b, out)": lambda: clmm.matmul(a, b, out),
        "matmul(a, b)": lambda: clmm.matmul(a, b),
    }
    count = min(max(10**9 // n**3, 3), 500)
    rounds = [[microseconds(queue, call, count) for call in calls.values()] for _ in range(ROUNDS)]

    rows = left[:: max(n // 16, 1)].astype(np.float64)
    bound = n * 2.0**-23 * (abs(rows) @ abs(right))
    for result in c, out, clmm.matmul(a, b):
        if not (abs(result.get()[:: max(n // 16, 1)] - rows @ right) <= bound).all():
            sys.exit(f"the product of size {n} is wrong")

    times = np.median(rounds, axis=0)
    for name, (returned, ended) in zip(calls, times, strict=True):
        print(f"{n:6} {name:18} {returned:12.1f} {ended:12.1f} {times[0, 1] / ended:11.2f}")


def main() -> None:
    queue = cl.CommandQueue(cl.create_some_context(interactive=False))
    print(f"clmm {clmm.__version__} on {queue.device.name}")
    print(f"{'n':>6} {'call':18} {'returns, us':>12} {'ends, us':>12} {'speed of C':>11}")
    for n in map(int, sys.argv[1:] or ["64", "2048"]):
        measure(queue, n)


if __name__ == "__main__":
    main()
