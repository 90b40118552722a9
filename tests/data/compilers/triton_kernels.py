# mypy: ignore-errors
"""Typical Triton kernels. Annotations mean something else to Triton, so these have only its own."""
import triton
import triton.language as tl


@triton.jit
def add(x, y, out, n, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    inside = at < n
    tl.store(out + at, tl.load(x + at, mask=inside) + tl.load(y + at, mask=inside), mask=inside)


@triton.jit
def softmax(x, out, columns, BLOCK: tl.constexpr):
    at = tl.arange(0, BLOCK)
    start = tl.program_id(0) * columns
    row = tl.load(x + start + at, mask=at < columns, other=-float("inf"))
    powers = tl.exp(row - tl.max(row, axis=0))
    tl.store(out + start + at, powers / tl.sum(powers, axis=0), mask=at < columns)


@triton.jit
def matmul(a, b, out, n, BLOCK: tl.constexpr):
    rows = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    columns = tl.program_id(1) * BLOCK + tl.arange(0, BLOCK)
    k = tl.arange(0, BLOCK)
    total = tl.zeros((BLOCK, BLOCK), dtype=tl.float32)
    for first in range(0, n, BLOCK):
        left = tl.load(a + rows[:, None] * n + (first + k)[None, :])
        right = tl.load(b + (first + k)[:, None] * n + columns[None, :])
        total += tl.dot(left, right)
    tl.store(out + rows[:, None] * n + columns[None, :], total)


@triton.jit
def statistics(x, totals, largest, bins, BLOCK: tl.constexpr):
    values = tl.load(x + tl.program_id(0) * BLOCK + tl.arange(0, BLOCK))
    tl.atomic_add(totals + tl.arange(0, BLOCK), tl.cumsum(values, axis=0))
    tl.atomic_max(largest, tl.max(values, axis=0))
    tl.atomic_add(bins + tl.abs(values).to(tl.int32), 1)


@triton.jit
def layer_norm(x, out, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    row = tl.load(x + at, eviction_policy="evict_last").to(tl.float32)
    centred = row - tl.sum(row, axis=0) / BLOCK
    scaled = centred / tl.sqrt(tl.sum(centred * centred, axis=0) / BLOCK + 1e-5)
    kept = tl.rand(7, at) > 0.25
    tl.store(out + at, tl.where(kept, scaled * tl.sigmoid(scaled), 0.0))


@triton.jit
def transpose(x, out, BLOCK: tl.constexpr):
    at = tl.arange(0, BLOCK)[:, None] * BLOCK + tl.arange(0, BLOCK)[None, :]
    tl.store(out + at, tl.trans(tl.load(x + at)))
