format: 2
title: Matrix multiplication
summary: From three loops on a CPU to shared tiles, and the roofline that shows why tiles help.
cover: 6
knobs:
  tile: {label: Tile width, values: [16, 8, 32]}
  n: [32]
scenes:
  alone:
    source: 18-matrices/loops.cu
    grid: 1
    block: 1
    args: &small
      c: {count: 64, columns: 8}
      a: {count: 64, columns: 8, fill: {random: 4, seed: 1}}
      b: {count: 64, columns: 8, fill: {random: 4, seed: 2}}
      n: 8
  many:
    source: 18-matrices/plain.cu
    grid: 1
    block: [8, 8]
    args: *small
  plain:
    source: 18-matrices/plain.cu
    grid: [2, 2]
    block: [16, 16]
    args: &large
      c: {count: 1024, columns: 32}
      a: {count: 1024, columns: 32, fill: {random: 10, seed: 1}}
      b: {count: 1024, columns: 32, fill: {random: 10, seed: 2}}
      n: 32
  tiled:
    source: 18-matrices/tiled.cu
    defines: {TILE: $(tile)}
    grid: [$(32 / tile), $(32 / tile)]
    block: [$(tile), $(tile)]
    args: *large
  plain_g80:
    source: 18-matrices/plain.cu
    preset: g80
    build: optimised
    grid: [2, 2]
    block: [16, 16]
    args: *large
  tiled_g80:
    source: 18-matrices/tiled.cu
    preset: g80
    build: optimised
    defines: {TILE: 16}
    grid: [2, 2]
    block: [16, 16]
    args: *large
  product:
    source: 18-matrices/task.cu
    grid: [$(n / 8), $(n / 8)]
    block: [8, 8]
    args:
      c: {count: $(n * n), columns: $(n)}
      a: {count: $(n * n), columns: $(n), fill: {random: 10, seed: 1}}
      b: {count: $(n * n), columns: $(n), fill: {random: 10, seed: 2}}
      n: $(n)
  small_tiled:
    source: 18-matrices/tiled.cu
    defines: {TILE: 4}
    grid: [2, 2]
    block: [4, 4]
    args: *small
steps:
  - title: Rows times columns
    scene: many
    text: |
      A matrix is a table of numbers, and multiplying two of them is most of the work in a neural network.

      For one cell of `c`, take its **row** of `a` and its **column** of `b`. Multiply them number by number, and add up. Click any
      cell of `c` to see its row and column.
    at: end
    lane: 19
    view: data
    data: {show: flow}
    element: c[19]
  - title: One cell at a time
    scene: alone
    text: |
      On a CPU, that is three loops: two to pick the cell, and one to work it out. The kernel `alone` runs them in a single GPU [[thread]].

      Watch it go along a row of `a` and down a column of `b`, while `c` fills on the right. Each cell costs $(variable('n')) multiplications, and must wait for the cell before it.
    from: start
    at: {line: "sum +=", opcode: fma, nth: 301, done: true}
    view: data
    data: {show: flow}
  - title: An empty chip
    text: |
      The answer is right, but look at the chip. One [[lane]] of one [[warp]] works, on a GPU with $(gpu.cores) lanes.

      One GPU thread is much slower than a CPU. A GPU wins only by running many.
    at: {line: "sum +=", opcode: fma, nth: 3}
    view: chip
    claims: [now.active_lanes == 1]
  - title: A thread for each cell
    scene: many
    text: |
      No cell of `c` depends on another, so each can have its own thread. The two outer loops vanish into the launch, and only the
      loop over `k` is left. Here every lane multiplies and adds for its own cell.

      For these 8 × 8 matrices, the model's cycles fall from $(with(scene = 'alone', cycles)) to $(cycles).
    at: {line: "sum +=", opcode: fma, nth: 3}
    view: warp
    instructions: false
    claims: ["sum('c') == with(scene = 'alone', sum('c'))", "cycles * 10 < with(scene = 'alone', cycles)", findings == 0]
  - title: Counting the loads
    scene: plain
    text: |
      Now the matrices are 32 × 32, with $(launch.threads) threads. Each thread loads a whole row of `a` and a whole column of `b`
      from [[global_memory|global memory]].
    at: end
    view: data
    data: {show: reuse}
    ask:
      question: How many threads load `a[0]`?
      answer: reads('a', 0)
      choices:
        - {value: 1, why: "`a[0]` is in row 0, and every cell in row 0 of `c` needs that row."}
        - {value: 16, why: "That many do in one block, but row 0 of `c` runs through two blocks."}
        - {value: launch.threads, why: "Only the threads with `row` at 0 read row 0 of `a`."}
      then: |
        Every number is loaded that many times, and larger matrices repeat themselves even more.
  - title: Load once, use often
    scene: small_tiled
    text: |
      A [[block]]'s threads need the same rows and columns, so they can share the loading. Each thread copies one number of `a`
      and one of `b` into square [[tile|tiles]] in [[shared_memory|shared memory]].

      Watch the tiles fill. The block uses them up, then moves along to the next pair.
    from: global load
    at: {event: barrier release, nth: 3}
    view: data
    data: {show: flow}
    lines: ["ta[y][x] =", "tb[y][x] ="]
  - title: Two barriers
    scene: tiled
    text: |
      The inner loop reads only the tiles. There are two [[barrier|barriers]]: one when the tiles are full, and one before they are
      filled again.

      Without the second, a fast warp would overwrite numbers that a slow one still needs.
    view: code
    lines: [__syncthreads]
    claims: [findings == 0, "sum('c') == with(scene = 'plain', sum('c'))"]
  - title: What the tiles save
    text: |
      The plain kernel makes $(with(scene = 'plain', global_load_requests)) [[request|requests]] to load from global memory. A request
      is one load by one warp. The tiles here are $(tile) wide.
    runs:
      Plain: {scene: plain}
      Tiles of 8: {tile: 8}
      Tiles of 16: {tile: 16}
      Tiles of 32: {tile: 32}
    may_be_refused: true
    charts:
      - {title: Global load requests, figure: global_load_requests}
    ask:
      question: How many times fewer requests does the tiled kernel make?
      answer: with(scene = 'plain', global_load_requests) / global_load_requests
      choices:
        - {value: 2, why: "There are two tiles, but ask how many threads use each number in a tile."}
        - {value: 32, why: "Blocks cannot share their tiles, so each number is still loaded by two blocks."}
        - {value: tile * tile, why: "A tile holds that many numbers, but each number serves only one row or column of the block."}
      then: |
        Each number in a tile serves $(tile) threads, so the requests fall $(with(scene = 'plain', global_load_requests) / global_load_requests)-fold,
        to $(global_load_requests). Wider tiles save more, until the block runs out of threads or shared memory.
  - title: Fewer loads, but is it faster?
    text: |
      Not here: on this GPU the tiled kernel takes $(cycles) cycles, and the plain one $(with(scene = 'plain', cycles)). These small
      matrices fit in its caches, which catch the repeats for nothing. The tiles only add copies and barriers.

      Tiles pay when matrices outgrow the caches. To see that with small ones, we move to a GPU that has no such cache.
    runs: {Plain: {scene: plain}, Tiled: {}}
    charts:
      - {title: Cycles, figure: cycles}
      - {title: Bytes read from DRAM, figure: dram_read_bytes, unit: bytes}
    claims: ["cycles > with(scene = 'plain', cycles)", "dram_read_bytes == with(scene = 'plain', dram_read_bytes)"]
  - title: The roofline
    scene: plain_g80
    text: |
      This chart shows what limits a kernel. Up is speed, in GFLOP/s: billions of operations on floats in a second. Right is more arithmetic for each byte from
      [[device_memory|DRAM]], which is called [[arithmetic_intensity|arithmetic intensity]].

      No run can rise above the roof. The dot is the plain kernel on the $(gpu.name), an early GPU with no cache for global
      memory. It is far to the left, where memory sets the limit.
    at: end
    view: roofline
    claims: ["float_operations / dram_read_bytes < 1"]
  - title: The point moves
    scene: tiled_g80
    text: |
      The tiled kernel does the same arithmetic, with the same answer, on the same GPU.
    at: end
    view: roofline
    runs: {Plain: {scene: plain_g80}, Tiled: {}}
    ask:
      question: Where does its dot go?
      choices:
        - label: Right and up
          right_if: dram_read_bytes < with(scene = 'plain_g80', dram_read_bytes) and cycles < with(scene = 'plain_g80', cycles)
        - label: Straight up
          right_if: dram_read_bytes == with(scene = 'plain_g80', dram_read_bytes)
          why: The same arithmetic from fewer bytes is more arithmetic for each byte, so it moves sideways too.
        - label: Left and up
          right_if: dram_read_bytes > with(scene = 'plain_g80', dram_read_bytes)
          why: The axis counts operations for each byte. With fewer bytes, that number grows.
      then: |
        It reads $(bytes(dram_read_bytes)) from DRAM instead of $(with(scene = 'plain_g80', bytes(dram_read_bytes))), so it moves right, to where the
        roof is higher. In the model, it runs $(digits(with(scene = 'plain_g80', cycles) / cycles, 2)) times as fast.

        The bytes fall more than the requests did, since the plain kernel's loads of `a` do not coalesce on this old GPU.

        The dot is still far below the roof. For one thing, $(launch.blocks) blocks cannot fill $(gpu.multiprocessors) SMs.
    claims: ["float_operations == with(scene = 'plain_g80', float_operations)", "with(scene = 'plain_g80', fetched_bytes_used) < fetched_bytes_used"]
  - title: What to remember
    scene: tiled
    text: |
      - Give each cell of the result a thread.
      - When threads need the same data, load it once into a tile.
      - Caches catch repeats too, so tiles pay off on matrices that outgrow them.

      The next two lessons go further. For real work, use a library such as cuBLAS.
    runs:
      Plain, with caches: {scene: plain}
      Tiled, with caches: {scene: tiled}
      Plain, no cache: {scene: plain_g80}
      Tiled, no cache: {scene: tiled_g80}
    charts:
      - {title: Bytes read from DRAM, figure: dram_read_bytes, unit: bytes}
    claims: ["dram_read_bytes == with(scene = 'plain', dram_read_bytes)"]
task:
  title: Your turn
  scene: product
  text: |
    This kernel is half done: `a` goes through a tile, but `b` does not. It makes $(global_load_requests) global load requests.

    Finish it, so that it makes at most 300. There is a race to mend too.
  results: [c]
  at_most: {figure: global_load_requests, limit: 300, label: Global loads by warps}
  hints:
    - Add a second tile, `tb`. Each thread loads one number of `b` into `tb[y][x]`.
    - That number is in row `at + y` and column `col` of `b`. The inner loop then reads `tb[k][x]`.
    - A fast warp must not refill the tiles while a slow one still reads them.
  solution:
    source: 18-matrices/solution.cu
    text: With both tiles, and a second barrier to protect them, there are $(global_load_requests) requests.
  cases: [{n: 8}, {n: 16}]
  example: {n: 8}
  inputs: [negative, leftovers]
  wrong:
    - {change: {"    __syncthreads();\n  }": "  }"}, fails: race}
    - {change: {"tb[k][x]": "tb[x][k]"}, fails: wrong_value}
    - {change: {"at < n": "at < 32"}, fails: out_of_bounds}
  harmless: ["`at + 1 < n`"]
