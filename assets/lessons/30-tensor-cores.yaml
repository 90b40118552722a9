format: 2
title: Tensor cores and small floats
summary: What 16 bits lose, and the unit that multiplies whole tiles of them.
cover: 4
knobs:
  kind: {label: The sum is a, values: {half: half, float: float}}
  k: [32]
scenes:
  round:
    source: 30-tensor-cores/round.cu
    grid: 1
    block: 6
    args: {out: {count: 6}, in: [1, 2.001, 2048, 2049, 60000, 70000]}
  ones:
    source: 30-tensor-cores/ones.cu
    defines: {NUMBER: $(kind)}
    grid: 1
    block: 1
    args: {total: {count: 1}, n: 2100}
  tensor:
    source: 30-tensor-cores/tensor.cu
    preset: toy
    grid: 1
    block: 32
    args: &square
      c: {count: 256, columns: 16}
      a: {count: 256, columns: 16, fill: {random: 3}}
      b: {count: 256, columns: 16, fill: {random: 3, seed: 2}}
  lanes:
    source: 30-tensor-cores/lanes.cu
    preset: toy
    grid: 1
    block: 32
    args: *square
  task:
    source: 30-tensor-cores/task.cu
    grid: 1
    block: 32
    args:
      c: {count: 256, columns: 16}
      a: {count: $(16 * k), columns: $(k), fill: {random: 4}}
      b: {count: $(16 * k), columns: 16, fill: {random: 4, seed: 2}}
      k: $(k)
steps:
  - title: Half the bits
    scene: round
    text: |
      A `half` is a float of 16 bits. It takes half the memory and half the [[bandwidth]], and keeps about three digits where a
      `float` keeps seven.

      This kernel turns six floats into halves, and back again.
    at: end
    lane: 3
    view: data
    data: {show: owners}
    ask:
      question: What becomes of 2,049?
      answer: element('out', 3)
      choices:
        - {value: "element('in', 3)", why: "That needs 12 bits of digits, and a `half` has 11."}
        - {value: 2000, why: "It rounds in binary, not to tens or hundreds."}
      then: |
        Above 2,048, a `half` holds only even numbers. Above 65,504 it has no numbers at all, so 70,000 becomes infinity.
    claims: ["element('out', 5) > 1e30"]

  - title: A sum that stops growing
    scene: ones
    text: One thread starts at 0, and adds 1 to a `half` 2,100 times.
    runs: {"In a `half`": {kind: half}, "In a `float`": {kind: float}}
    table:
      The total: $(element('total', 0))
    ask:
      question: What is the total?
      answer: element('total', 0)
      choices:
        - {value: 2100, why: "Think what happens when it adds 1 to 2,048."}
        - {value: 0, why: Small whole numbers are exact. The trouble starts later.}
      then: |
        Each further 1 is rounded away, and nothing warns you. So store and multiply in halves, but **add up in floats**. That is called mixed precision.

  - title: A unit for whole tiles
    scene: tensor
    text: |
      A [[matrix_unit|tensor core]] does just that. It multiplies two small tiles of halves, and adds the product to a tile of floats.

      The whole [[warp]] calls it together. The tiles are held in **fragments**: load two, multiply them with `mma_sync`, and store
      the third.
    view: code
    lines: [load_matrix, mma_sync, store_matrix]

  - title: A tile spread over a warp
    text: A fragment lives in the lanes' [[registers]]. The result here is 16 × 16, shared out among the warp's $(launch.threads) lanes.
    at: end
    lane: 5
    view: data
    data: {show: owners, colour_by: thread}
    ask:
      question: How many cells does each lane hold?
      answer: global_store_bytes_used / 4 / launch.threads
      choices:
        - {value: 1, why: "There are 256 cells, and only 32 lanes."}
        - {value: 256, why: No lane has the whole tile. The warp holds one copy between them.}
      then: |
        The white cells are lane $(now.lane)'s. No lane has a whole row of `a` or column of `b`, so none could do its part alone.
        The pattern may differ from chip to chip; never count on it.

  - title: One instruction
    text: |
      This one instruction does all $(float_operations / 2) multiplications, and their additions. A real chip carries it out
      in a few pieces.

      In the picture, A and B are the two fragments of halves. C is `sum` before, and D is `sum` after.

      Every lane must be there, so it cannot stand inside an `if` at which the warp splits.
    at: {line: mma_sync, opcode: wmma.mma}
    view: warp

  - title: What to remember
    text: |
      - Halves save memory, but keep only three digits. Add up in floats.
      - A tensor core multiplies tiles, for a whole warp at once.
      - It is so fast that feeding it is the hard part. That is what tiles and double buffering are for.
    runs: {Ordinary lanes: {scene: lanes}, Tensor core: {scene: tensor}}
    charts:
      - {title: Instructions for one 16 × 16 product, figure: warp_instructions}
    claims: ["sum('c') == with(scene = 'lanes', sum('c'))"]
task:
  title: A longer product
  scene: task
  text: |
    `a` has 16 rows of `k` numbers, and `b` has `k` rows of 16. `k` is a multiple of 16. The kernel multiplies only their first
    tiles. Make it do them all.

    The last argument of a load is the length of a row.
  results: [c]
  at_most: {figure: warp_instructions, limit: 150, label: Instructions given to warps}
  hints:
    - "`mma_sync` adds to `sum`, so put the two loads and the product in a loop."
    - The next tile of `a` is 16 numbers on. The next tile of `b` is 16 **rows** on.
  solution:
    source: 30-tensor-cores/solution.cu
    text: The sums stay in the fragment, as floats, until the last tile is done.
  cases: [{k: 16}, {k: 48}]
  inputs: [negative, leftovers]
  wrong:
    - {change: {"b + at * 16": "b + at"}, fails: wrong_value}
    - {change: {"a + at, k": "a + at, 16"}, fails: wrong_value}
  harmless: ["`at + 1 < k`"]
