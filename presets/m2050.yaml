format: 1
extends: c2050
name: Tesla M2050
summary: The C2050 as a server module, with slightly faster memory.
dram.gigabytes_per_second: {value: 148.4, source: wiki}
