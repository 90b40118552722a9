#!/usr/bin/env python3
"""Runs each line of cases.txt on a real NVIDIA GPU, and writes a hash of its results at the line's start.

Needs CuPy. With a file name, also saves every result there as NumPy's .npy, for finding out what differs.
"""
import sys
import tempfile
from pathlib import Path

import cupy
import numpy

HERE = Path(__file__).parent


def fnv1a(data: bytes) -> int:
    value = 0x811C9DC5
    for byte in data:
        value = (value ^ byte) * 0x01000193 % 2**32
    return value


def run(case: str) -> bytes:
    with tempfile.NamedTemporaryFile("w", suffix=".ptx") as ptx:
        ptx.write((HERE / "harness.ptx").read_text().replace("// CASE", case))
        ptx.flush()
        out = cupy.zeros(256 * 32, dtype="u1")
        cupy.RawModule(path=ptx.name).get_function("harness")((1,), (256,), (out,))
        return bytes(out.get())


cases = [line.split(" ", 1)[1] for line in (HERE / "cases.txt").read_text().splitlines()]
results = [run(case) for case in cases]
(HERE / "cases.txt").write_text(
    "".join(f"{fnv1a(result):08x} {case}\n" for case, result in zip(cases, results))
)
if len(sys.argv) > 1:
    numpy.save(sys.argv[1], numpy.frombuffer(b"".join(results), dtype="u8").reshape(-1, 256, 4))
