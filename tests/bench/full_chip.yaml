# Fills every warp slot of the H100.
source: ../../assets/examples/opening.cu
preset: h100
grid: 8192
block: 1024
args:
  out: {count: 8388608}
  in: {count: 8388608, fill: iota}
  n: 8388608
