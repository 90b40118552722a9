format: 2
title: Structures in memory
summary: An array of structs hides a stride. Separate arrays, tidy fields and wide loads remove the waste.
cover: 6

knobs:
  job: {label: The kernel reads, values: {weigh: one field, add: all four fields}}
  field: {label: Load of, values: {1: x, 2: y, 3: z, 4: mass}}
  order: {label: Order of the fields, values: {mixed: mixed, sorted: largest first}}
  blocks: [4]
  threads: [64]

scenes:
  structs:
    source: 11-structures/structs.cu
    kernel: $(job)
    grid: 4
    block: 32
    args: &records {out: {count: 128}, p: {count: 128, fill: {random: 100}}}
  few:
    source: 11-structures/structs.cu
    kernel: weigh
    grid: 1
    block: 4
    args: *records
  arrays:
    source: 11-structures/arrays.cu
    kernel: $(job)
    grid: 4
    block: 32
    args: {out: {count: 128}, p: [&field {count: 128, fill: {random: 100}}, *field, *field, *field]}
  vectors:
    source: 11-structures/vectors.cu
    kernel: $(job)
    grid: 4
    block: 32
    args: *records
  stars:
    source: 11-structures/$(order).cu
    grid: 1
    block: 4
    args: {out: {count: 5}, stars: {count: 8, fill: 1}}
  pixels:
    source: 11-structures/task.cu
    grid: $(blocks)
    block: $(threads)
    args: {out: {count: $(blocks * threads)}, in: {count: $(blocks * threads), fill: {random: 10}}}
  small:
    source: 11-structures/structs.cu
    kernel: weigh
    grid: 1
    block: 4
    args: {out: {count: 4}, p: {count: 4, fill: {random: 10}}}

steps:
  - title: One number in four
    scene: small
    text: |
      Each particle in `p` has a position and a mass, so it is four floats. This kernel works out each particle's weight.

      It needs only the masses. See how the numbers that it reads are spread through the array.
    at: end
    lane: 1
    view: data
    data: {show: owners, colour_by: thread}

  - title: An array of structs
    text: |
      A [[struct]] keeps its fields side by side. Each `Particle` here has four floats: `x`, `y`, `z` and `mass`. In an
      **array of structs**, one whole particle follows another.

      The picture gives each field a colour. These $(now.active_lanes) lanes each read the `mass` of their own particle, and the
      other fields come along in the same [[sector|sectors]].
    scene: few
    at: global load
    view: memory

  - title: One field, a whole warp
    text: |
      Now $(now.active_lanes) lanes run the kernel `weigh`, and each reads `p[i].mass`. Neighbouring lanes take neighbouring
      particles. A float is 4 bytes, and a sector is $(gpu.coalescing.load_bytes).
    scene: structs
    at: global load
    view: memory
    lines: ["= 9.8f"]
    ask:
      question: How many sectors does the load fetch?
      answer: access.count
      choices:
        - value: access.least
          why: The particles are neighbours, but their masses are not. Three other floats lie between each pair.
        - value: now.active_lanes
          why: A particle is smaller than a sector, so neighbouring lanes still share one.
      then: |
        It fetches $(count(access.count, 'sector')), and uses $(percent(access.bytes_wanted / access.bytes_moved)) of their bytes.
        The index is a plain `i`, but the struct hides a [[stride]] of four floats.

  - title: A struct of arrays
    text: |
      Turn the layout inside out, and keep one array for each field. This is a **struct of arrays**, and the code says
      `p.mass[i]` in place of `p[i].mass`.

      Now the masses lie side by side. The same load takes $(count(access.count, 'sector')), and no unwanted field
      travels with it.
    scene: arrays
    at: global load
    view: memory
    claims: [access.count == access.least]

  - title: What if we need every field?
    text: |
      Back to the array of structs. The kernel `add` uses all four fields, with one load for each. The first, for `x`, has
      just asked DRAM for $(count(access.count, 'sector')).
    scene: structs
    set: {job: add, field: 2}
    at: {event: global load, nth: $(field)}
    view: memory
    lines: ["p[i].y"]
    knobs: [field]
    ask:
      question: What does the load of `y` cost?
      choices:
        - label: Nothing, since `y` came with `x`
          right_if: global_load_requests == launch.blocks
          why: It came as far as the cache, but not into a register. That takes another load.
        - label: As many sectors again, from DRAM
          right_if: global_load_requests > launch.blocks and access.level == 'DRAM'
          why: Each `y` lies beside an `x`, in a sector that has already been sent for.
        - label: As many sectors again, from a cache
          right_if: global_load_requests > launch.blocks and access.level != 'DRAM'
      then: |
        This load asks for $(count(access.count, 'sector')), served by the $(access.level). Where it says *wait*, the
        sector is already on its way for `x`. The [[cache_hit|cache]] softens the waste, as long as it has room. Try all four.

  - title: Four floats at once
    text: |
      `float4` is a built-in struct of four floats that always starts at a multiple of 16 bytes. That promise is its
      **alignment**, and it lets a lane load all 16 bytes with one instruction.
    scene: vectors
    set: {job: add}
    at: global load
    view: memory
    lines: ["float4 q"]
    ask:
      question: How many sectors does the warp fetch for the marked line?
      answer: access.count
      choices:
        - value: with(scene = 'arrays', access.count)
          why: That would hold one float for each lane. Each lane now wants four.
        - value: 4 * access.count
          why: That is the cost of four separate loads. This single load asks for each sector once.
      then: |
        One load fetches $(count(access.count, 'sector')), and $(percent(access.bytes_wanted / access.bytes_moved)) of the
        bytes are used. Your own struct can make the same promise, with `struct __align__(16)`. Copy it whole, as here.

  - title: Three layouts
    text: |
      These kernels read $(if(job == 'add', 'all four fields', 'one field')) of $(launch.threads) particles. Try both, and
      compare the columns.

      Separate arrays waste nothing either way. `float4` matches them, with fewer loads, only when all of its fields are
      wanted.
    set: {job: add}
    knobs: [job]
    runs: {Array of structs: {scene: structs}, Struct of arrays: {scene: arrays}, "Array of `float4`": {scene: vectors}}
    table:
      Loads by warps: $(global_load_requests)
      Sectors asked for: $(global_load_transactions)
      Share of bytes used: $(percent(global_load_bytes_used / global_load_bytes))
      Read from DRAM: $(bytes(dram_read_bytes))
    claims:
      - global_load_transactions == with(scene = 'arrays', global_load_transactions)
      - global_load_requests < with(scene = 'arrays', global_load_requests)
      - with(job = 'weigh', global_load_transactions) > with(job = 'weigh', scene = 'arrays', global_load_transactions)

  - title: How big is a struct?
    text: |
      Plain types have an alignment too. A `float` takes 4 bytes, and must start at a multiple of 4. A `char` takes 1 byte,
      and may start anywhere. The compiler keeps the fields in the order that you wrote them.
    scene: stars
    at: global load
    view: memory
    lines: [char, "float "]
    ask:
      question: How many bytes does one `Star` take?
      answer: element('out', 4)
      choices:
        - value: 1 + 4 + 1 + 4
          why: That adds up the fields. But `x` cannot start at byte 1, straight after `kind`.
        - value: with(order = 'sorted', element('out', 4))
          why: Rounding up the total is not enough. Each `char` is followed by a `float` that must be aligned.
      then: |
        A `Star` takes $(element('out', 4)) bytes, each drawn as one mark. The three red ones after each `char` are
        **padding**: they hold nothing, but fill memory and travel with the rest.

  - title: Largest fields first
    text: |
      Put the two floats first, and the two chars can share one gap. Try both.

      With the fields $(if(order == 'sorted', 'largest first', 'mixed')), a `Star` takes $(element('out', 4)) bytes, of which
      $(element('out', 4) - 10) are padding. The size must be a multiple of 4, so that the next star's floats are aligned
      too.
    set: {order: sorted}
    at: global load
    view: memory
    lines: [char]
    knobs: [order]
    claims: ["element('out', 4) < with(order = 'mixed', element('out', 4))"]

  - title: What to remember
    text: |
      - Reading one field from an array of structs is a strided access.
      - If kernels use only some fields, keep an array for each.
      - If they use all the fields together, load them at once, as a `float4`.
      - Put large fields first, to keep padding small.
    scene: structs
    view: code
    runs: {Array of structs: {scene: structs}, Struct of arrays: {scene: arrays}}
    lines: ["= 9.8f"]

task:
  title: One load for each pixel
  text: |
    The picture arrives as an array of structs, and you cannot change that. This kernel asks for
    $(global_load_transactions) sectors to read it. Get the same results with at most 160.
  scene: pixels
  at: global load
  view: memory
  results: [out]
  tolerance: 1e-5
  at_most: {figure: global_load_transactions, limit: 160, label: Sectors loaded}
  hints:
    - The kernel uses all four fields, but loads them one at a time.
    - A `Pixel` is laid out just like a `float4`, so you may change the type of `in`.
    - Copy the whole element first, with `float4 pixel = in[i];`, then use `pixel.x` to `pixel.w`.
  solution:
    source: 11-structures/solution.cu
    text: |
      Each warp makes one wide load in place of four narrow ones, so each sector is asked for once:
      $(global_load_transactions) in all.
  cases: [{blocks: 1, threads: 1}, {blocks: 2, threads: 3}]
  example: {blocks: 1, threads: 4}
  wrong:
    - {change: {"sum * pixel.w": "sum * pixel.x"}, fails: wrong_value}
    - {change: {float4: uchar4}, fails: signature}
