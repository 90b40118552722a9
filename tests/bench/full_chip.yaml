# Fills every warp slot of the H100.
source: ../../assets/examples/opening.cu
preset: h100
grid: 792
block: 1024
args:
  out: {count: 811008}
  in: {count: 811008, fill: iota}
  n: 811008
