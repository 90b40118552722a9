# mypy: ignore-errors
"""Typical Numba kernels, whose types come from their arguments."""
import math

from numba import cuda, float32


def add(x, y, out):
    for i in range(cuda.grid(1), out.size, cuda.gridsize(1)):
        out[i] = x[i] + y[i]


def matmul(a, b, out):
    left = cuda.shared.array((8, 8), float32)
    right = cuda.shared.array((8, 8), float32)
    column, row = cuda.grid(2)
    x, y = cuda.threadIdx.x, cuda.threadIdx.y
    total = float32(0)
    for first in range(0, a.shape[1], 8):
        left[y, x] = a[row, first + x]
        right[y, x] = b[first + y, column]
        cuda.syncthreads()
        for k in range(8):
            total += left[y, k] * right[k, x]
        cuda.syncthreads()
    out[row, column] = total


def statistics(x, total, largest, bins):
    value = x[cuda.grid(1)]
    cuda.atomic.add(bins, int(abs(value)) % bins.size, 1)
    cuda.atomic.max(largest, 0, value)
    gap = 16
    while gap > 0:
        value += cuda.shfl_down_sync(0xFFFFFFFF, value, gap)
        gap //= 2
    if cuda.laneid == 0:
        cuda.atomic.add(total, 0, value)


def wave(x, scale, out, n):
    i = cuda.grid(1)
    if i < n:
        out[i] = math.exp(-x[i] ** 2 / scale) * math.sin(x[i]) + math.sqrt(i)
