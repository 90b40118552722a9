# A histogram with private bins
source: histogram.cu
grid: 2
block: 8
args:
  bins: {count: 4}
  in: {count: 16, fill: {random: 4}}
