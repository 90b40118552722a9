#!/usr/bin/env python3
"""Runs piglit's OpenCL program tests on Warpwalk, by turning each into a scene. Needs Debian's `piglit`.

Prints the first failure of each file, and the totals.
"""
import argparse
import json
import math
import random
import re
import shutil
import struct
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

# For each OpenCL type, its letter in `struct`.
LETTERS = {
    "char": "b",
    "uchar": "B",
    "short": "h",
    "ushort": "H",
    "int": "i",
    "uint": "I",
    "long": "q",
    "ulong": "Q",
    "half": "e",
    "float": "f",
    "double": "d",
}
FLOATS = {"e": (10, -14), "f": (23, -126), "d": (52, -1022)}  # Bits of fraction, and the least exponent.
EDGES = {
    "NONE": "clamp",
    "CLAMP_TO_EDGE": "clamp",
    "CLAMP": "border",
    "REPEAT": "wrap",
    "MIRRORED_REPEAT": "mirror",
}


@dataclass
class Argument:
    index: int
    kind: str = "value"
    letter: str = "B"
    width: int = 1
    values: list[float] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)
    tolerance: float = 0
    in_ulps: bool = False
    is_null: bool = False

    def in_memory(self) -> list[float]:
        if self.width != 3:
            return self.values
        return [x for at in range(0, len(self.values), 3) for x in [*self.values[at : at + 3], 0]]

    def accepts(self, got: float, wanted: float) -> bool:
        if got == wanted or math.isnan(got) or not math.isfinite(wanted):
            return got == wanted or (math.isnan(got) and math.isnan(wanted))
        if not self.in_ulps or self.letter not in FLOATS:
            return abs(got - wanted) <= (0 if self.in_ulps else self.tolerance)
        fraction, least = FLOATS[self.letter]
        exponent = max(math.frexp(wanted)[1] - 1, least) if wanted else least
        return abs(got - wanted) <= math.ldexp(self.tolerance, exponent - fraction)


@dataclass
class Section:
    keys: dict[str, str]
    inputs: list[str] = field(default_factory=list)
    outputs: list[str] = field(default_factory=list)


def read_number(text: str, letter: str) -> float:
    if letter in FLOATS:
        real = float.fromhex(text) if "x" in text.lower() else float(text)
        try:
            return float(struct.unpack(letter, struct.pack(letter, real))[0])
        except OverflowError:
            return math.copysign(math.inf, real)
    bits = 8 * struct.calcsize(letter)
    whole = int(text, 16 if "x" in text.lower() else 8 if re.fullmatch(r"-?0[0-7]+", text) else 10) % (
        1 << bits
    )
    return whole - (1 << bits) if letter.islower() and whole >> (bits - 1) else whole


def read_argument(text: str) -> Argument:
    words = text.split()
    argument = Argument(int(words.pop(0)))
    if words[0] in ("buffer", "image", "sampler"):
        argument.kind = words.pop(0)
    if argument.kind == "sampler":
        argument.options = dict(zip(words[::2], words[1::2]))
        return argument
    name, width, length = re.findall(r"([a-z]+)(\d*)(?:\[(\d+)\])?", words.pop(0))[0]
    argument.letter, argument.width, count = LETTERS[name], int(width or 1), int(length or 1)
    if "tolerance" in words:
        at = words.index("tolerance")
        argument.tolerance, argument.in_ulps = read_number(words[at + 1], "d"), words[-1] == "ulp"
        words = words[:at]
    if argument.kind == "image":
        at = min(i for i, word in enumerate(words) if word.startswith("image_"))
        argument.options, words = dict(zip(words[at::2], words[at + 1 :: 2])), words[:at]
        count = int(argument.options["image_width"]) * int(argument.options["image_height"])
    argument.is_null = words[0].lower() == "null"
    if argument.is_null or words[0].lower() == "random":
        words = ["0"]
    pattern = [read_number(word, argument.letter) for word in words if word.lower() != "repeat"]
    argument.values = [pattern[i % len(pattern)] for i in range(count * argument.width)]
    return argument


def read_sections(file: Path) -> list[Section]:
    text = file.read_text(errors="replace")
    comment = re.search(r"/\*!(.*?)!\*/", text, re.S)
    text = comment[1] if comment else text if file.suffix == ".program_test" else ""
    sections: list[Section] = []
    for line in re.sub(r"\\[ \t]*\n(?![ \t]*(?:arg_|\[))", " ", re.sub(r"#.*", "", text)).splitlines():
        key, colon, value = (part.strip() for part in line.strip().rstrip("\\").partition(":"))
        if key.startswith("["):
            sections.append(Section(dict(sections[0].keys) if sections else {}))
        elif sections and key in ("arg_in", "arg_out"):
            (sections[-1].inputs if key == "arg_in" else sections[-1].outputs).append(value)
        elif sections and colon:
            sections[-1].keys[key] = value
    return sections


def in_scene(argument: Argument, folder: Path) -> Any:
    options = argument.options
    if argument.kind == "value":
        values = [x if math.isfinite(x) else str(x) for x in argument.values]
        return values if argument.width > 1 else values[0]
    if argument.kind == "sampler":
        return {
            "sampler": options["filter_mode"].lower(),
            "normalised": options["normalized_coords"] in ("1", "true"),
            "edge": EDGES[options["addressing_mode"].upper()],
        }
    values_in_memory, size = argument.in_memory(), struct.calcsize(argument.letter)
    kind = "f" if argument.letter in FLOATS else "i" if argument.letter.islower() else "u"
    header = (
        f"{{'descr': '<{kind}{size}', 'fortran_order': False, 'shape': ({len(values_in_memory)},), }}".ljust(
            117
        )
    )
    (folder / f"{argument.index}.npy").write_bytes(
        b"\x93NUMPY\1\0\x76\0"
        + f"{header}\n".encode()
        + struct.pack(f"<{len(values_in_memory)}{argument.letter}", *values_in_memory)
    )
    buffer: dict[str, Any] = {"type": f"{kind}{8 * size}"}
    if not argument.is_null:
        buffer["fill"] = {"file": f"{argument.index}.npy"}
    if argument.kind == "image":
        return {
            **buffer,
            "texture": [int(options["image_width"]), int(options["image_height"])],
            "channels": 4,
        }
    return {**buffer, "count": len(values_in_memory)}


def launch_of(test: Section) -> dict[str, Any]:
    axes = int(test.keys.get("dimensions", 1))
    total, block, offset = (
        [int(word) for word in test.keys.get(key, otherwise).lower().replace("null", "0").split()[:axes]]
        for key, otherwise in (("global_size", "1"), ("local_size", "0"), ("global_offset", "0"))
    )
    if block[0] == 0:
        block = [max(size for size in range(1, 65) if total[0] % size == 0)] + [1] * (axes - 1)
    defines = re.findall(r"-D ?(\S+)", test.keys.get("build_options", ""))
    if axes > 1:
        defines.append(f"CL_WORK_DIM={axes}")
    if any(offset):
        defines.append("CL_GLOBAL_OFFSET=" + ",".join(map(str, offset)))
    return {"grid": [all_ // each for all_, each in zip(total, block)], "block": block, "defines": defines}


def failure_of(test: Section, source: Path, command: list[str], folder: Path) -> str:
    """Empty if the test passes."""
    outputs = [read_argument(text) for text in test.outputs]
    given = {
        a.index: Argument(a.index, a.kind, a.letter, a.width, a.values, a.options, is_null=True)
        for a in outputs
    }
    given.update((a.index, a) for a in map(read_argument, test.inputs))
    scene = {
        "source": str(source),
        "language": "opencl",
        "kernel": test.keys["kernel_name"],
        **launch_of(test),
        "args": [in_scene(given[index], folder) for index in sorted(given)],
    }
    (folder / "scene.yaml").write_text(re.sub(r'"(-?)(inf|nan)"', r"\1.\2", json.dumps(scene)))
    shutil.rmtree(folder / "out", ignore_errors=True)
    run = subprocess.run(
        [*command, str(folder / "scene.yaml"), "--save", str(folder / "out")], capture_output=True, text=True
    )
    if run.returncode not in (0, 1):
        return "refused: " + run.stderr.splitlines()[0]
    for output in outputs:
        saved, expected = (folder / f"out/arg{output.index}.npy").read_bytes(), output.in_memory()
        results = struct.unpack_from(
            f"<{len(expected)}{output.letter}", saved, 10 + struct.unpack_from("<H", saved, 8)[0]
        )
        for at, (got, wanted) in enumerate(zip(results, expected)):
            if not (output.width == 3 and at % 4 == 3) and not output.accepts(got, wanted):
                is_meant = test.keys.get("expect_test_fail") == "true"
                return "" if is_meant else f"arg{output.index}[{at}] is {got}, not {wanted}"
    return ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only the files of these names, and any sample")
    parser.add_argument("--sample", type=int, default=0, help="only this many files, always the same ones")
    parser.add_argument("--program", default="build/warpwalk")
    parser.add_argument("--build", default="optimised", choices=["optimised", "written"])
    parser.add_argument("--piglit", type=Path, default=next(Path("/usr/lib").glob("*/piglit"), None))
    options = parser.parse_args()
    if options.piglit is None:
        parser.error("piglit is not installed")
    files = sorted(
        file
        for part in ("tests/cl/program/execute", "generated_tests/cl")
        for file in (options.piglit / part).rglob("*")
        if file.suffix in (".cl", ".program_test")
    )
    if options.names or options.sample:
        sample = random.Random(1).sample(files, options.sample)
        files = [file for file in files if file.name in options.names or file in sample]
    command = [options.program, "run", "--mode", "values", "--preset", "h100", "--build", options.build]
    tests = failed = tried_files = failed_files = left_out = 0
    for file in files:
        config, *cases = read_sections(file) or [Section({})]
        if not cases:
            continue
        if int(config.keys.get("clc_version_min", 10)) > 12 or "device_regex" in config.keys:
            left_out += 1
            continue
        source = file.parent / config.keys.get("program_source_file", file.name)
        with tempfile.TemporaryDirectory() as folder:
            failures = [why for case in cases if (why := failure_of(case, source, command, Path(folder)))]
        if failures:
            print(f"{file.name}: {len(failures)} of {len(cases)} fail; {failures[0]}", flush=True)
        tests, failed = tests + len(cases), failed + len(failures)
        tried_files, failed_files = tried_files + 1, failed_files + bool(failures)
    print(
        f"{tests - failed} of {tests} tests pass, and {tried_files - failed_files} of {tried_files} files; "
        f"{left_out} files were left out"
    )


main()
