#!/usr/bin/env python3
"""Measures a set's scenes on a real NVIDIA GPU, and writes its h100.json. Needs nvcc, Nsight Compute, CuPy and PyYAML.

usage: record.py SET
"""
import csv
import functools
import json
import re
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path
from typing import Any

import cupy
import numpy as np
import yaml  # type: ignore[import]

Spec = dict[str, Any]

METRICS = {
    "busiest_multiprocessor_cycles": "sm__cycles_active.max",
    "machine_warp_instructions": "smsp__inst_executed.sum",
    "registers_per_thread": "launch__registers_per_thread",
    "global_load_transactions": "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum",
    "global_store_transactions": "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum",
    "local_load_transactions": "l1tex__t_sectors_pipe_lsu_mem_local_op_ld.sum",
    "local_store_transactions": "l1tex__t_sectors_pipe_lsu_mem_local_op_st.sum",
    "shared_load_passes": "smsp__sass_l1tex_data_pipe_lsu_wavefronts_mem_shared_op_ld.sum",
    "shared_store_passes": "smsp__sass_l1tex_data_pipe_lsu_wavefronts_mem_shared_op_st.sum",
    "l2_read_sectors": "lts__t_sectors_srcunit_tex_op_read.sum",
    "l2_write_sectors": "lts__t_sectors_srcunit_tex_op_write.sum",
    "dram_read_bytes": "dram__bytes_read.sum",
}
TYPES = {
    f"{kind}{8 * n}": np.dtype(f"{kind}{n}") for kind in "iuf" for n in (1, 2, 4, 8) if (kind, n) != ("f", 1)
}
SCRATCH = Path(tempfile.gettempdir())


def random_integers(count: int, bound: int, seed: int) -> Any:
    x: Any = np.arange(count, dtype=np.uint32) + np.uint32(seed * 0x9E3779B9 % 2**32)
    x = (x ^ x >> 16) * np.uint32(0x7FEB352D)
    x = (x ^ x >> 15) * np.uint32(0x846CA68B)
    return (x ^ x >> 16) % np.uint32(bound)


def values_of(spec: Spec, folder: Path) -> Any:
    count, fill = spec["count"], spec.get("fill", 0)
    if fill == "iota":
        values = np.arange(count)
    elif isinstance(fill, dict) and "file" in fill:
        values = np.load(folder / fill["file"])
    elif isinstance(fill, dict):
        values = random_integers(count, fill["random"], fill.get("seed", 0))
    else:
        values = np.tile(fill, count // np.size(fill) + 1)[:count]
    return values.astype(TYPES[spec["type"]])


@functools.cache
def module_of(source: Path) -> tuple[Any, bytes]:
    cubin = SCRATCH / f"{zlib.crc32(source.read_bytes())}.cubin"
    if not cubin.exists():
        subprocess.run(["nvcc", "-arch=sm_90a", "-lineinfo", "-cubin", source, "-o", cubin], check=True)
    return cupy.RawModule(path=str(cubin)), cubin.read_bytes()


def texture_of(spec: Spec, folder: Path) -> Any:
    """Two dimensions, one channel of floats and clamped edges."""
    make, cuda = cupy.cuda.texture, cupy.cuda.runtime
    width, height = spec["texture"]
    array = make.CUDAarray(
        make.ChannelFormatDescriptor(32, 0, 0, 0, cuda.cudaChannelFormatKindFloat), width, height
    )
    array.copy_from(values_of(spec | {"count": width * height}, folder).reshape(height, width))
    mode = {"nearest": cuda.cudaFilterModePoint, "linear": cuda.cudaFilterModeLinear}[spec["filter"]]
    sampling = make.TextureDescriptor((cuda.cudaAddressModeClamp,) * 2, mode, cuda.cudaReadModeElementType)
    return make.TextureObject(make.ResourceDescriptor(cuda.cudaResourceTypeArray, cuArr=array), sampling)


def argument(spec: Any, declaration: str, folder: Path) -> Any:
    if not isinstance(spec, dict):
        return {"int": np.int32, "float": np.float32, "size_t": np.uint64}[declaration.split()[0]](spec)
    if "count" in spec:
        return cupy.asarray(values_of(spec, folder))
    return texture_of(spec, folder) if "texture" in spec else TYPES[spec["type"]].type(spec["value"])


def launch(path: Path) -> Spec:
    scene = yaml.safe_load(path.read_text())
    source, name = (path.parent / scene["source"]).resolve(), scene["kernel"]
    module, image = module_of(source)
    signature = re.search(rf" {name}\(([^)]*)\)", source.read_text())
    declarations = signature[1].split(",") if signature else [""] * len(scene["args"])
    args = {
        key: argument(spec, declared, path.parent)
        for (key, spec), declared in zip(scene["args"].items(), declarations)
    }
    for key, spec in scene.get("variables", {}).items():
        values = values_of(spec, path.parent)
        module.get_global(key).copy_from_host(values.ctypes.data, values.nbytes)
    grid, block = (tuple(np.atleast_1d(scene[key]).tolist()) for key in ("grid", "block"))
    mangled = re.search(rf"_Z{len(name)}{name}\w+".encode(), image)
    kernel = module.get_function(mangled[0].decode() if mangled else name)
    kernel(grid, block, tuple(args.values()), shared_mem=scene.get("shared_bytes", 0))
    return {key: value.get() for key, value in args.items() if isinstance(value, cupy.ndarray)}


def digest(values: Any) -> Spec:
    if values.dtype.kind == "f" and np.any(values != np.round(values)):
        return {
            "samples": values[:: max(1, len(values) // 15) | 1].tolist(),
            "sum": float(values.sum(dtype="f8")),
        }
    return {"crc32": zlib.crc32(values.tobytes())}


def profile(root: Path) -> list[Spec]:
    log = SCRATCH / "ncu.csv"
    subprocess.run(
        [
            "ncu",
            "--clock-control",
            "none",
            "--csv",
            "--page",
            "raw",
            "--print-units",
            "base",
            "--log-file",
            log,
            "--metrics",
            ",".join(METRICS.values()),
            sys.executable,
            __file__,
            root,
            "watched",
        ],
        check=True,
    )
    rows = list(csv.DictReader(line for line in log.read_text().splitlines() if line.startswith('"')))[1:]
    return [
        {key: json.loads(row[metric].replace(",", "")) for key, metric in METRICS.items()} for row in rows
    ]


def main() -> None:
    cupy.cuda.set_allocator(None)
    root = Path(sys.argv[1])
    paths = sorted(root.glob("scenes/*.yaml"))
    buffers = [{key: digest(values) for key, values in launch(path).items()} for path in paths]
    if sys.argv[2:] == ["watched"]:
        return
    measured = zip(paths, profile(root), buffers, strict=True)
    lines = [
        f"{json.dumps(path.stem)}: {json.dumps(counters | {'buffers': after})}"
        for path, counters, after in measured
    ]
    (root / "h100.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
