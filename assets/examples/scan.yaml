# Running totals
source: scan.cu
grid: 1
block: 16
args:
  out: {count: 16}
  in: {count: 16, fill: {random: 10}}
