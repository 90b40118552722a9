format: 1
extends: c2050
name: Fermi, full chip
multiprocessors: {value: 16, source: fermi-quoted}
memory:
  carve_out: 16 KiB
dram.ecc: false
