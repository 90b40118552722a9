format: 2
title: Block sums
summary: A lecturer's own task, with a header and a solution beside it.
knobs: {n: [200]}
scenes:
  sums:
    source: start.cu
    grid: $(ceil(n / 64))
    block: 64
    args:
      out: {count: $(ceil(n / 64))}
      in: {count: $(n), fill: {random: 100}}
      n: $(n)
task:
  title: Block sums
  text: Each block adds up its own 64 numbers. The last block may have fewer.
  results: [out]
  at_most: {figure: global_load_requests, limit: 14, label: Loads by warps}
  cases: [{n: 1}, {n: 64}, {n: 65}]
  inputs: [negative, equal, largest first, largest last, leftovers]
  example: {n: 8}
  solution: {source: solution.cu}
  wrong:
    - {change: {"i < n ? in[i] : 0": "in[i]"}, fails: out_of_bounds}
    - {source: class/Racy/sums.cu, fails: race}
