# The path through the course. A lesson keeps its number wherever it stands, and a puzzle's starts with p.
format: 1
parts:
  First kernels:
    - 22-why-gpu
    - p01-map
    - p02-zip
    - 01-chip
    - 02-threads
    - p03-guard
    - p06-blocks
    - 23-first-program
    - 03-grids
    - p04-two-dimensions
    - p05-broadcast
    - p09-greyscale
  How the chip runs them:
    - 04-blocks
    - 05-warps
    - 06-divergence
    - 07-latency
    - 08-occupancy
  Memory:
    - 09-memory-spaces
    - 10-coalescing
    - 24-grid-stride
    - p07-grid-stride
    - 11-structures
    - 12-shared-memory
    - p10-transpose
    - 13-constant-memory
    - 14-textures
  Threads working together:
    - 15-races
    - p08-reverse
    - p22-mend-the-edge
    - 16-atomics
    - 17-reduction
    - p12-dot-product
    - p13-row-sums
    - p16-maximum
    - p23-mend-the-sum
    - p24-mend-the-lowest
  Patterns:
    - 25-stencils
    - p11-window-sum
    - p14-convolution
    - p15-blur
    - 26-scan
    - p18-scan
    - p19-compaction
    - 27-histograms
    - p17-histogram
    - 28-sparse
  Matrices and neural networks:
    - 18-matrices
    - p20-matrix-product
    - 29-fast-product
    - 30-tensor-cores
    - 31-softmax
    - p21-softmax
  Real machines:
    - 19-host
    - 20-generations
    - 32-hopper
    - 21-languages
    - 33-amd-apple
    - 34-profile
