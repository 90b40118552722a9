#!/usr/bin/env python3
"""Compiles this folder's kernels with Triton, Numba and nvcc, and runs them on a real NVIDIA GPU.

Each gives NAME.ptx, a scene NAME.yaml, and the card's results as NAME.ARGUMENT.npy, which the scene expects.
Needs PyTorch, Triton, numba-cuda, CuPy and nvcc.
"""
import json
import re
import subprocess
from pathlib import Path
from typing import Any

import cupy
import numpy
import torch

setattr(numpy, "row_stack", numpy.vstack)  # numba-cuda 0.30 needs what NumPy 2.5 dropped.
import numba.cuda

import numba_kernels
import triton_kernels

HERE = Path(__file__).resolve().parent
PATTERN = [3, -1, 4, 1, -5, 2, 6, 0, -2, 5, -3]
TYPES = {"float16": "f16", "float32": "f32", "float64": "f64", "int32": "i32"}
TOLERANCES = {"float16": 2e-3, "float32": 1e-6, "float64": 1e-14}  # For results that are not whole numbers.


def given(dtype: str, *shape: int) -> Any:
    return numpy.resize(numpy.array(PATTERN, dtype), shape)


def result(dtype: str, *shape: int) -> Any:
    return numpy.zeros(shape, dtype)


def save(name: str, ptx: str, launch: dict[str, Any], before: list[Any], after: list[Any]) -> None:
    # Other people's folders and the debugger's tables are left out, and white space is squeezed.
    ptx = re.sub(r'(\.file\s+\d+\s+")[^"]*/([^"/]*")', r"\1\2", ptx)
    ptx = re.sub(r"\.section\s+\.debug_\w+\s*\{[^}]*\}", "", ptx)
    lines = (" ".join(line.split("//")[0].split()) for line in ptx.splitlines())
    (HERE / f"{name}.ptx").write_text("".join(f"{line}\n" for line in lines if line))
    args, expected = [], {}
    for index, (old, new) in enumerate(zip(before, after)):
        if not isinstance(old, numpy.ndarray):
            args.append(old)
            continue
        args.append({"type": TYPES[old.dtype.name], "count": old.size})
        if old.ndim == 2:
            args[-1]["columns"] = old.shape[1]
        if old.any():
            args[-1]["fill"] = PATTERN
        else:
            numpy.save(HERE / f"{name}.arg{index}.npy", new)
            tolerance = TOLERANCES[new.dtype.name] if (new % 1).any() else 0
            expected[f"arg{index}"] = {"values": {"file": f"{name}.arg{index}.npy"}, "tolerance": tolerance}
    scene = {"source": f"{name}.ptx", **launch, "args": args, "expect": {"buffers": expected}}
    text = "".join(f"{key}: {json.dumps(value)}\n" for key, value in scene.items())
    (HERE / f"{name}.yaml").write_text(text.replace('"', ""))


def triton(name: str, grid: list[int], args: list[Any], suffix: str = "", **options: int) -> None:
    moved = [torch.tensor(a, device="cuda") if isinstance(a, numpy.ndarray) else a for a in args]
    kernel = getattr(triton_kernels, name)[tuple(grid)](*moved, **options)
    launch = {"grid": grid, "block": 32 * kernel.metadata.num_warps, "shared_bytes": kernel.metadata.shared}
    after = [a.cpu().numpy() if torch.is_tensor(a) else a for a in moved]
    save(f"triton_{name}{suffix}", kernel.asm["ptx"], launch, args, after)


def jit(name: str, grid: list[int], block: list[int], args: list[Any]) -> None:
    kernel = numba.cuda.jit(lineinfo=True)(getattr(numba_kernels, name))
    moved = [numba.cuda.to_device(a) if isinstance(a, numpy.ndarray) else a for a in args]
    kernel[tuple(grid), tuple(block)](*moved)
    after = [a.copy_to_host() if hasattr(a, "copy_to_host") else a for a in moved]
    save(
        f"numba_{name}", kernel.inspect_asm(kernel.signatures[0]), {"grid": grid, "block": block}, args, after
    )


def nvcc(name: str, number: int, grid: int, block: int, args: list[Any]) -> None:
    path = HERE / f"nvcc_{name}.ptx"
    options = ["-ptx", "-lineinfo", "-arch=sm_90", f"-DKERNEL={number}", "-o", str(path)]
    subprocess.run(["nvcc", *options, str(HERE / "nvcc_kernels.cu")], check=True)
    symbol = re.findall(rf"\.entry (\w*{name}\w*)", path.read_text())[0]
    moved = [cupy.asarray(a) for a in args]
    cupy.RawModule(path=str(path)).get_function(symbol)((grid,), (block,), tuple(moved))
    save(f"nvcc_{name}", path.read_text(), {"grid": grid, "block": block}, args, [a.get() for a in moved])


F16, F32, F64, I32 = TYPES
triton("add", [2], [given(F32, 400), given(F32, 400), result(F32, 400), 400], BLOCK=256, num_warps=2)
triton("softmax", [2], [given(F32, 200), result(F32, 200), 100], BLOCK=128)
triton("matmul", [2, 2], [given(F16, 4096), given(F16, 4096), result(F16, 4096), 64], "_f16", BLOCK=32)
triton("matmul", [2, 2], [given(F16, 16384), given(F16, 16384), result(F16, 16384), 128], "_wgmma", BLOCK=64)
triton(
    "matmul",
    [2, 2],
    [given(F32, 1024), given(F32, 1024), result(F32, 1024), 32],
    "_f32",
    BLOCK=16,
    num_warps=2,
)
triton(
    "statistics",
    [3],
    [given(F32, 768), result(F32, 256), result(F32, 1), result(I32, 8)],
    BLOCK=256,
    num_warps=2,
)
triton("layer_norm", [2], [given(F16, 256), result(F16, 256)], BLOCK=128, num_warps=2)
triton("transpose", [1], [given(F16, 1024), result(F16, 1024)], BLOCK=32)
jit("add", [2], [64], [given(F32, 300), given(F32, 300), result(F32, 300)])
jit("matmul", [2, 3], [8, 8], [given(F32, 24, 8), given(F32, 8, 16), result(F32, 24, 16)])
jit("statistics", [2], [64], [given(F32, 128), result(F32, 1), result(F32, 1), result(I32, 5)])
jit("wave", [2], [32], [given(F64, 50), 7.5, result(F64, 50), 50])
nvcc("softmax", 1, 2, 64, [given(F32, 128), result(F32, 128)])
nvcc("scan", 2, 1, 64, [given(I32, 64), result(I32, 64)])
nvcc("reverse", 3, 1, 64, [given(F16, 128), result(F16, 128)])
