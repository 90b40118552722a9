"""Packs the headers that the page's compiler may read, each under the path that it has on the desktop.

Usage: pack_headers.py PRELUDE_FOLDER OUT.pack.gz. core/base/file_pack.h has the format.
"""

import gzip
import json
import re
import subprocess
import sys
from pathlib import Path

PACKAGES = [
    "libc6-dev",
    "linux-libc-dev",
    "libstdc++-*-dev",
    "libclang-common-19-dev",
    "libomp-19-dev",
    "libthrust-dev",
    "libcub-dev",
    "opencl-c-headers",
]
# Other processors' intrinsics and the kernel's drivers are most of the bytes, and no program of ours uses them.
UNWANTED = re.compile(
    r"/(arm_|hexagon|hvx|altivec|ppc_|riscv|sifive|lasx|lsx|vecintrin|velintrin|sanitizer/|opencl-c\.h)"
    r"|^/usr/include/(drm|rdma|sound|video|mtd|xen|scsi|misc|linux/.*/)"
)


def installed_files() -> list[str]:
    query = ["dpkg-query", "--show", "--showformat", "${db:Status-Status} ${Package}\n", *PACKAGES]
    rows = subprocess.run(query, capture_output=True, text=True, check=True).stdout.splitlines()
    packages = [row.split()[1] for row in rows if row.startswith("installed ")]
    listing = ["dpkg-query", "--listfiles", *packages]
    return subprocess.run(listing, capture_output=True, text=True, check=True).stdout.splitlines()


def main(prelude: Path, out: Path) -> None:
    files = {
        name: Path(name).read_bytes()
        for name in installed_files()
        if "/include/" in name and not UNWANTED.search(name) and Path(name).is_file()
    }
    # By these, clang's driver finds the C++ library and its own headers.
    files.update({str(marker): b"" for marker in Path("/usr/lib/gcc").glob("*/*/crtbegin.o")})
    files["/usr/lib/llvm-19/bin/clang"] = b""
    for header in prelude.rglob("*"):
        if header.is_file():
            files[f"/share/warpwalk/assets/prelude/{header.relative_to(prelude)}"] = header.read_bytes()
    names = sorted(files)
    index = json.dumps([[name, len(files[name])] for name in names]).encode()
    out.write_bytes(gzip.compress(index + b"\n" + b"".join(files[name] for name in names), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
