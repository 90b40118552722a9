#!/usr/bin/env python3
"""Runs a table of built-in functions on another implementation, and writes the results at the start of its lines.

  record_built_ins.py cuda      cuda_cases.txt on a real NVIDIA GPU; needs nvcc and CuPy
  record_built_ins.py opencl    opencl_cases.txt on PoCL; needs PyOpenCL

A line starts with a hash of all 256 results. Where a function may round as it likes, it starts with
`~TOLERANCE:` and 8 of the results instead. A new line starts with `0` or `~TOLERANCE:`.
"""
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy

HERE = Path(__file__).parent
SAMPLED = [0x20, 0x72, 0x43, 0x34, 0x25, 0x57, 0xFD, 0x4F]  # Threads; built_ins_test.cpp has the same list.


def on_cuda(source: str, count: int) -> Any:
    import cupy

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "sweep.cu").write_text(source)
        subprocess.run(["nvcc", "-w", "-arch=sm_90", "-cubin", "sweep.cu"], cwd=folder, check=True)
        out = cupy.zeros(count, dtype="u8")
        cupy.RawModule(path=f"{folder}/sweep.cubin").get_function("sweep")((1,), (256,), (out,))
        return out.get()


def on_opencl(source: str, count: int) -> Any:
    import pyopencl.array

    platform = next(p for p in pyopencl.get_platforms() if "Portable" in p.name)
    queue = pyopencl.CommandQueue(pyopencl.Context(platform.get_devices()[:1]))
    out = pyopencl.array.to_device(queue, numpy.zeros(count, dtype="u8"))
    pyopencl.Program(queue.context, source).build("-cl-opt-disable").sweep(queue, (256,), (256,), out.data)
    return out.get()


def summary(old: str, results: Any) -> str:
    if old.startswith("~"):
        tolerance = old.split(":")[0]
        digits = 17 if tolerance == "~0" else 2 - round(numpy.log10(float(tolerance[1:])))
        return f"{tolerance}:" + ",".join(f"{value:.{digits}g}" for value in results.view("f8")[SAMPLED])
    value = 0x811C9DC5  # FNV-1a
    for byte in results.tobytes():
        value = (value ^ byte) * 0x01000193 % 2**32
    return f"{value:08x}"


table = HERE / f"{sys.argv[1]}_cases.txt"
lines = [line.split(" ", 1) for line in table.read_text().splitlines()]
code = (HERE / "sweep.txt").read_text().replace("// CASES", "".join(f"CASE({case})\n" for _, case in lines))
rows = {"cuda": on_cuda, "opencl": on_opencl}[sys.argv[1]](code, 256 * len(lines)).reshape(-1, 256)
table.write_text("".join(f"{summary(old, row)} {case}\n" for (old, case), row in zip(lines, rows)))
if len(sys.argv) > 2:
    numpy.save(sys.argv[2], rows)
