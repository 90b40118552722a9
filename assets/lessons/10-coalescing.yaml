format: 2
title: Coalescing
summary: Memory travels in sectors, so it matters which addresses neighbouring lanes ask for.
cover: 4

knobs:
  stride: {label: Stride, values: [1, 2, 3, 4, 8, 16]}
  offset: {label: Offset, values: [0, 1, 4, 7, 8]}
  way: {label: Each thread adds up, values: {rows: a row, columns: a column}}
  n: [64]

scenes:
  gather:
    source: 10-coalescing/gather.cu
    grid: 1
    block: 32
    args: {out: {count: 32}, in: {count: 512, fill: iota}, stride: $(stride), offset: $(offset)}
  crowd:
    source: 10-coalescing/gather.cu
    grid: 8
    block: 256
    args: {out: {count: 2048}, in: {count: $(2048 * stride), fill: iota}, stride: $(stride), offset: 0}
  matrix:
    source: 10-coalescing/$(way).cu
    grid: 1
    block: 128
    args: {sums: {count: 128}, m: {count: 16384, columns: 128, fill: {random: 10}}, n: 128}
  picture:
    source: 10-coalescing/task.cu
    grid: $(n)
    block: $(n)
    args:
      out: {count: $(n * n), columns: $(n)}
      in: {count: $(n * n), columns: $(n), fill: {random: 200}}
      n: $(n)
  small:
    source: 10-coalescing/gather.cu
    grid: 1
    block: 4
    args: {out: {count: 4}, in: {count: 64, columns: 8, fill: iota}, stride: $(stride), offset: 0}
  small_matrix:
    source: 10-coalescing/$(way).cu
    grid: 1
    block: 6
    args: {sums: {count: 6}, m: {count: 36, columns: 6, fill: {random: 10}}, n: 6}

steps:
  - title: Near together, or far apart
    scene: small
    set: {stride: 4}
    text: |
      Each thread copies one float. `stride` sets how far apart their floats lie in `in`, which is drawn in rows of 8.

      Try the other settings. The threads always want four floats, but count the **rows** that they touch. Memory sends such a row
      whole, or not at all.
    knobs: [stride]
    at: end
    lane: 3
    view: data
    data: {show: owners, colour_by: thread}

  - title: Memory comes in sectors
    text: |
      [[global_memory|Global memory]] never sends just one float. It sends a whole [[sector]] of
      $(gpu.coalescing.load_bytes) bytes, which holds $(gpu.coalescing.load_bytes / 4) floats.

      Follow the wires down from the [[lane|lanes]]. These $(now.active_lanes) lanes want neighbouring floats, so their
      loads merge into $(count(access.count, 'sector')), and every byte is used. This merging is called [[coalescing]].
    scene: gather
    from: global load
    at: {event: global load, done: true}
    view: memory
    claims: [access.bytes_wanted == access.bytes_moved]

  - title: A shifted start
    text: |
      Sectors have fixed places: each starts at a multiple of $(gpu.coalescing.load_bytes) bytes, and so does the array
      `in`. Now `offset` is 1, so lane 0 reads `in[1]` and lane 31 reads `in[32]`.
    set: {offset: 1}
    at: global load
    view: memory
    lines: ["in[i * stride"]
    knobs: [offset]
    ask:
      question: How many sectors does the warp fetch?
      answer: access.count
      choices:
        - value: access.least
          why: The floats would fit in that many, but sectors cannot slide along. `in[32]` lies in the next one.
        - value: 2 * access.least
          why: No sector is fetched twice. Lanes share a sector wherever in it their floats lie.
        - value: now.active_lanes
          why: A shifted start does not stop the merging. The lanes still read neighbours.
      then: |
        With an offset of $(offset), the warp fetches $(count(access.count, 'sector')). Red marks are floats that travel
        but that no lane wants. Find an offset with no waste.
    claims: ["with(offset = 8, access.count) == access.least"]

  - title: Every second float
    text: |
      The [[stride]] is the distance from one lane's element to the next lane's. With a stride of 2, the lanes read
      `in[0]`, `in[2]`, `in[4]` and so on.
    set: {stride: 2}
    at: global load
    view: memory
    lines: ["in[i * stride"]
    ask:
      question: How many sectors does the warp fetch now?
      answer: access.count
      choices:
        - value: access.least
          why: The warp wants no more floats than before, but memory cannot leave out the ones between them.
        - value: 4 * access.least
          why: The floats are spread over twice as much memory as before, not four times as much.
        - value: now.active_lanes
          why: Several lanes still find their floats in the same sector, and they share it.
      then: |
        At stride $(stride) it takes $(count(access.count, 'sector')). The warp wants $(access.bytes_wanted) bytes, but
        $(access.bytes_moved) travel. Every second float is red.

  - title: Wider still
    text: |
      Now the stride is 8, so the lanes read `in[0]`, `in[8]`, `in[16]` and so on. Remember that a sector holds
      $(gpu.coalescing.load_bytes / 4) floats.
    set: {stride: 8}
    at: global load
    view: memory
    lines: ["in[i * stride"]
    knobs: [stride]
    ask:
      question: How many sectors this time?
      answer: access.count
      choices:
        - value: stride
          why: That is the stride. Ask instead how many lanes can share one sector.
        - value: 16
          why: That would need two lanes in each sector, but their floats are too far apart.
        - value: stride * now.active_lanes
          why: That counts the floats that the warp spans. A lane never needs more than one sector for its float.
      then: |
        At stride $(stride) it takes $(count(access.count, 'sector')), and
        $(percent(access.bytes_wanted / access.bytes_moved)) of the bytes are used. Try the other strides. Once each
        lane has a sector to itself, the count can rise no further.
    claims: [access.count == now.active_lanes]

  - title: Waste takes time
    text: |
      Here $(launch.threads) threads each copy one float. Memory can deliver only so many bytes a second, which is its
      [[bandwidth]], and unwanted bytes use it up too.

      The two charts rise together. In the model, stride 8 takes $(digits(with(stride = 8, cycles) / cycles, 2)) times as
      long as stride 1 to copy the same number of floats.
    scene: crowd
    runs: stride
    charts:
      - {title: Sectors for each load, figure: transactions_per_load}
      - {title: Cycles for the whole copy, figure: cycles}
    claims: ["with(stride = 8, cycles) > cycles"]

  - title: Backwards
    text: |
      Back to one warp. With a stride of −1 and an offset of 31, lane 0 reads `in[31]`, lane 1 reads `in[30]`, and lane 31
      reads `in[0]`.
    scene: gather
    set: {stride: -1, offset: 31}
    at: global load
    view: memory
    lines: ["in[i * stride"]
    ask:
      question: How many sectors does reading backwards take?
      answer: access.count
      choices:
        - value: access.least + 1
          why: The offset looks awkward, but the floats are `in[0]` to `in[31]`, just as with no offset.
        - value: now.active_lanes
          why: The earliest CUDA chips did need their lanes in order. Today's do not.
      then: |
        The wires cross, but they end in the same $(count(access.count, 'sector')). Only the set of addresses counts, and
        not which lane asks for which.
    claims: [access.count == access.least]

  - title: Two ways through a matrix
    scene: small_matrix
    text: |
      A matrix is stored row by row. In this kernel, each thread adds up $(if(way == 'rows', 'a row', 'a column')). The one that
      stands out is the chosen thread's.

      Try both. Then picture all the threads taking their **first** cell together.
    knobs: [way]
    at: end
    lane: 2
    view: data
    data: {show: owners, colour_by: thread}

  - title: Rows or columns?
    text: |
      The element in row `r` and column `c` is `m[r * n + c]`. Here `n` is
      $(launch.threads). In one kernel each thread adds up a row. In the other, each adds up a column.
    scene: matrix
    view: code
    runs: &ways {A row each: {way: rows}, A column each: {way: columns}}
    lines: ["sum +="]
    ask:
      question: Which kernel's loads take fewer sectors?
      choices:
        - label: A row each
          right_if: global_load_transactions < with(way = 'columns', global_load_transactions)
          why: Walking along a row suits a CPU. But a warp's lanes load at the same moment, and here each is in another row.
        - label: A column each
          right_if: global_load_transactions > with(way = 'columns', global_load_transactions)
          why: On this GPU, even neighbouring lanes do not share their sectors.
        - label: They take the same number
          right_if: global_load_transactions == with(way = 'columns', global_load_transactions)
          why: Both read every element once. What differs is which elements a warp reads together.
      then: |
        Hold `k` still, and let `t` run across the lanes. The kernel on the left has a stride of `n`. The one on the right
        has a stride of 1.

  - title: Look across the lanes
    text: |
      This is the loop's first load. When each thread adds up $(if(way == 'rows', 'a row', 'a column')), the lanes'
      floats lie $(if(way == 'rows', 'a whole row apart', 'side by side')), and the load takes
      $(count(access.count, 'sector')).

      Try both. What one thread reads next matters less than what its neighbours read now.
    at: global load
    view: memory
    knobs: [way]
    claims: ["access.count > with(way = 'columns', access.count)"]

  - title: What to remember
    text: |
      - A warp's load or store costs as many sectors as it touches.
      - A shifted start costs a little. A stride costs a lot.
      - So give neighbouring threads neighbouring elements: let `threadIdx.x` pick the column.

      The table sums up the two matrix kernels. A [[cache_hit|cache]] can soften the waste, so the gap in time differs
      from GPU to GPU.
    runs: *ways
    table:
      Loads by warps: $(global_load_requests)
      Sectors for each load: $(transactions_per_load)
      Bytes wanted: $(bytes(global_load_bytes_used))
      Bytes asked of memory: $(bytes(global_load_bytes))
      Cycles, in the model: $(cycles)

task:
  title: Brighten a picture
  text: |
    This kernel gives the right picture, but its loads and stores take
    $(global_load_transactions + global_store_transactions) sectors. Change which pixel each thread takes, so that the
    same picture needs at most 1,200.
  scene: picture
  at: global load
  view: memory
  results: [out]
  at_most:
    figure: global_load_transactions + global_store_transactions
    limit: 1200
    label: Sectors loaded and stored
  hints:
    - The lanes of a warp differ in `threadIdx.x`. How far apart are their values of `i`?
    - Any thread may take any pixel, as long as each pixel is taken once.
    - Let `threadIdx.x` choose the column, and `blockIdx.x` the row.
  solution:
    source: 10-coalescing/solution.cu
    text: |
      Each block now takes a row, so neighbouring lanes take neighbouring pixels. Loads and stores both coalesce, and need
      $(global_load_transactions + global_store_transactions) sectors in all.
  cases: [{n: 1}, {n: 5}]
  example: {n: 5}
  wrong:
    - {change: {"in[i]": "in[column * n + row]"}, fails: wrong_value}
    - {change: {"row * n": "row * 64"}, fails: out_of_bounds}
