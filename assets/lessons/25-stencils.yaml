format: 2
title: Convolution and stencils
summary: Each result needs its neighbours, so a block's tile needs a halo.
cover: 4
knobs:
  way: {label: Kernel, values: {plain: Plain, tiled: Tiled}}
  side: {label: Side of a block, values: [4, 8, 16]}
  n: [128]
scenes:
  line:
    source: 25-stencils/$(way).cu
    grid: 3
    block: 6
    args: &line {out: {count: 18}, in: {count: 20, fill: {random: 10}}}
  bare:
    source: 25-stencils/bare.cu
    grid: 3
    block: 6
    args: *line
  picture:
    source: 25-stencils/picture.cu
    grid: [3, 3]
    block: [4, 4]
    args: {out: {count: 144, columns: 12}, in: {count: 196, columns: 14, fill: {random: 2}}, n: 12}
  squares:
    source: 25-stencils/squares.cu
    preset: toy
    grid: [$(16 / side), $(16 / side)]
    block: [$(side), $(side)]
    args: {out: {count: 256, columns: 16}, in: {count: 324, columns: 18, fill: {random: 2}}, n: 16}
  task:
    source: 25-stencils/task.cu
    grid: $(ceil(n / 32))
    block: 32
    args: {out: {count: $(n)}, in: {count: $(n), fill: {random: 100}}, n: $(n)}
steps:
  - title: A result from its neighbours
    scene: line
    text: |
      To smooth a signal, mix each number with those beside it. A fixed pattern of neighbours is a [[stencil]]. With a weight
      for each, here 1, 3 and 1, it is a [[convolution]].

      `out[7]` comes from the $(sources('out', 7)) inputs above it, its **window**. Choose another thread, and the window slides. `in` has a
      spare number at each end, so no thread falls off it.
    at: {event: global store, block: 1, done: true}
    lane: 1
    view: data
    data: {show: owners}

  - title: The windows overlap
    text: Every thread loads its own three numbers from [[global_memory|global memory]].
    at: end
    view: data
    data: {show: reuse}
    ask:
      question: How often is `in[8]` loaded?
      answer: reads('in', 8)
      choices:
        - {value: 1, why: "Three windows cover it: it is the last number of one, the middle of the next and the first of a third."}
        - {value: 5, why: "The weights add up to 5, but a weight of 3 needs no second load."}
      then: |
        Each cell now shows how often it is loaded. An inner one is loaded once for each place in the stencil, so a 5 × 5 stencil
        would load it 25 times.

  - title: A tile that is too small
    scene: bare
    text: So let each block of 6 threads copy its 6 numbers into a [[tile]], and work from there.
    at: end
    lane: 5
    view: data
    data: {show: flow}
    ask:
      question: Is that enough for the block's 6 results?
      choices:
        - label: Yes, there is a number for each
          right_if: findings == 0
          why: Follow the block's last thread. Its window reaches two places further on.
        - label: No, the last threads need more
          right_if: findings > 0
      then: The tile's last two cells are read, but nobody has filled them. Those numbers belong to the next block's stretch.

  - title: The halo
    scene: line
    set: {way: tiled}
    text: |
      The extra numbers that a block needs around its own are its [[halo]]. Here two threads load one more each, so 8 numbers
      serve 6 results.

      Halos overlap: the next block loads those two again.
    from: {event: global load, block: 1}
    at: {event: global store, block: 1, done: true}
    lane: 5
    view: data
    data: {show: flow}
    lines: ["if (t < 2)"]
    claims: [findings == 0, "sum('out') == with(way = 'plain', sum('out'))"]

  - title: What the tile saves
    set: {way: tiled}
    text: |
      With this kernel there $(if(reads('in', 8) == 1, 'is', 'are')) $(count(reads('in', 8), 'load')) of `in[8]`, and $(reads('in', 6)) of `in[6]`.

      Try both. The tile moves the repeats into shared memory, and only the halos are still loaded twice.
    knobs: [way]
    at: end
    view: data
    data: {show: reuse}

  - title: A halo on every side
    scene: picture
    text: In a picture, the stencil is a square. Each block of 4 × 4 threads adds up 3 × 3 pixels for each of its results.
    at: {event: block end, block: 4}
    lane: 5
    view: data
    data: {show: owners}
    ask:
      question: How many different pixels does one block read?
      answer: with(scene = 'squares', global_load_bytes_used / 4 / launch.blocks)
      choices:
        - {value: 16, why: "Those are its own. The threads on its edges reach one pixel further."}
        - {value: 32, why: "That is the 16 and a strip of 4 along each side. A square stencil needs the corners too."}
        - {value: 144, why: "That many loads are made, but most of them are repeats."}
      then: The block reads 6 × 6 pixels to write 4 × 4. More than half of such a tile is halo.

  - title: Larger tiles waste less
    scene: squares
    text: |
      A halo grows with the tile's edge, and the work with its area. So the larger the tile, the smaller the halo's share.

      **Remember:** load the tile and its halo, wait, then compute. For a small stencil a cache catches most repeats by
      itself, so measure before you tile.
    runs: {No tile: {scene: picture}, 4 × 4: {side: 4}, 8 × 8: {side: 8}, 16 × 16: {side: 16}}
    charts:
      - {title: Pixels loaded for each result, figure: global_load_bytes_used / 4 / launch.threads}
    claims: [findings == 0]
task:
  title: The missing halo
  scene: task
  text: |
    Each inner point of a rod should become the mean of its two neighbours. The tile has room for a halo at each end, but
    nothing fills it.

    Fill it, keep working from the tile, and read nothing outside the rod.
  results: [out]
  at_most: {figure: global_load_bytes_used / 4 / n, limit: 1.25, label: Numbers loaded for each result}
  hints:
    - "`s[0]` is the number before the block's first, and `s[33]` the one after its last."
    - Let thread 0 load the one, and thread 31 the other. The rod's own ends have no such neighbour.
  solution:
    source: 25-stencils/solution.cu
    text: Two threads load one number more, each under a guard of its own.
  cases: [{n: 1}, {n: 10}, {n: 33}, {n: 34}]
  example: {n: 10}
  wrong:
    - {change: {" && i > 0": ""}, fails: out_of_bounds}
    - {change: {"in[i - 1]": "in[i]"}, fails: wrong_value}
  harmless: ["`i - 1 > 0`"]
