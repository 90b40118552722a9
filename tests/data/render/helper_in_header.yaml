source: helper_in_header.cu
grid: 1
block: 32
args: {out: {count: 32}}
