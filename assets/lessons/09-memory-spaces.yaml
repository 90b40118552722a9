format: 2
title: The memory spaces
summary: Six places to keep data, with who sees each, how long it lives, where it really is and what it costs.
cover: 2

knobs:
  which: {label: "Element to pick", values: [0, 5, 10, 15]}
  card: {label: GPU, values: {h100: H100, a100: A100, rtx4090: RTX 4090, toy: Toy GPU}}
  place: [shared, l1, l2, dram]
  days: [30]
  shops: [64]

scenes:
  twice:
    source: 09-memory-spaces/twice.cu
    grid: 1
    block: 32
    args: &twice {out: {count: 64}, in: {count: 32, fill: iota}}
  real:
    source: 09-memory-spaces/twice.cu
    preset: $(card)
    grid: 1
    block: 32
    args: *twice
  note:
    source: 09-memory-spaces/note.cu
    grid: 4
    block: 8
    args: {out: {count: 32, columns: 8}}
  cuda:
    source: 09-memory-spaces/pick.cu
    grid: 1
    block: 64
    args: &pick {out: {count: 64}, in: {count: 1024, fill: iota}, which: $(which)}
  opencl:
    source: 09-memory-spaces/pick.cl
    grid: 1
    block: 64
    args: *pick
  sales:
    source: 09-memory-spaces/task.cu
    grid: 1
    block: $(shops)
    args:
      total: {count: $(shops)}
      sales: {count: $(days * shops), columns: $(shops), fill: {random: 100}}
      days: $(days)
      shops: $(shops)
  journey:
    source: 09-memory-spaces/journey.cu
    grid: 1
    block: 6
    args: {out: {count: 6}, in: {count: 6, fill: {random: 10}}}

steps:
  - title: A number's journey
    scene: journey
    text: |
      Follow a number from left to right. It starts in an array that all threads see, and is copied to one that only its block
      sees. It is added into a variable of one thread, and the sum is stored.

      The frames show three kinds of memory. This lesson is about choosing among them.
    from: start
    at: end
    lane: 1
    view: data
    data: {show: flow}

  - title: A map of memory
    text: |
      In ordinary C, memory is all one thing. A kernel has six **memory spaces** to choose from, shown along the top.

      Follow each coloured line down to where that data really lives. The further down it goes, the longer
      a warp must wait.
    scene: twice
    at: global load
    view: spaces

  - title: Registers belong to one thread
    text: |
      Plain variables such as `t` and `x` live in [[registers]], right beside the arithmetic units. Nothing is faster.

      This is thread $(now.thread_x), and its `x` is $(variable('x')). Every other thread has an `x` of its own, and cannot
      see this one. When the thread ends, its registers are gone.
    at: {event: instruction, line: "x * y", opcode: mul}
    lane: 5
    view: lane
    instructions: false

  - title: Global memory is everyone's
    text: |
      The arrays `in` and `out` are in [[global_memory|global memory]]. Every thread can use them, and they outlive the
      kernel. Their home is device memory, or [[device_memory|DRAM]], off the chip.

      On the way, a load tries the **caches**, L1 and L2: small, fast memories that keep copies of recent data. These are still empty,
      so the load misses, and takes $(access.cycles) cycles in the model.
    from: global load
    at: {event: global load, done: true}
    view: memory
    lines: ["x = in[t]"]
    claims: ["access.level == 'DRAM'"]

  - title: The same floats again
    text: |
      Each SM has its own small [[l1_cache|L1 cache]], and behind it is a larger [[l2_cache|L2 cache]] for the whole chip.
      The marked line reads the same floats as before, though each thread takes a different one.
    at: {event: global load, nth: 2, done: true}
    view: memory
    lines: ["31 - t"]
    ask:
      question: Where does this load find its data?
      choices:
        - label: In registers
          right_if: global_load_requests < 2 * launch.warps_per_block
          why: The float is in a register, but in another thread's. A thread sees only its own.
        - label: In a cache
          right_if: access.level != 'DRAM'
        - label: In DRAM again
          right_if: access.level == 'DRAM'
          why: The first load left a copy behind, and any thread on this SM may use it.
      then: |
        This load is served by the $(access.level), in $(access.cycles) cycles. Finding data in a cache is a
        [[cache_hit|hit]]. Caches are not spaces: you never name them, and the hardware decides what they keep.

  - title: Shared memory
    text: |
      `__shared__` puts a variable in [[shared_memory|shared memory]], a small, fast store inside the SM. Here thread 0 of
      each block writes `note`. Then `__syncthreads()` makes the block's threads wait for each other, and they all read it.
    scene: note
    at: {event: end, block: 1}
    lane: 5
    view: data
    data: {show: flow}
    lines: [note =, = note]
    claims: [findings == 0]
    ask:
      question: What does thread 5 of block 1 read?
      choices:
        - label: Nothing useful, since it never wrote `note`
          right_if: element('out', 13) != element('out', 8)
          why: That would be true of a plain variable. All the threads of a block see the same `note`.
        - label: Whatever the last block to run wrote
          right_if: element('out', 13) == element('out', 8) and element('out', 13) == element('out', 5)
          why: That could happen in global memory. But each block has a `note` of its own.
        - label: Always 20
          right_if: element('out', 13) == 20 and element('out', 5) == 10
      then: |
        Each row of `out` is one block's. There is one `note` for each block, and it lasts only as long as that block.

  - title: A thread's own array
    text: |
      Each thread here has a private array, `mine`. The marked line picks one element, but the compiler cannot know which.
      An instruction has to name its registers in advance.
    scene: cuda
    at: {event: local load, done: true}
    view: memory
    lines: ["mine[which]"]
    knobs: [which]
    ask:
      question: Where is the home of `mine`?
      choices:
        - label: In DRAM, behind the caches
          right_if: local_load_requests > 0
        - label: In registers
          right_if: local_load_requests + shared_load_requests == 0
          why: A small array can live there, but only if the compiler can work out every index.
        - label: In shared memory
          right_if: shared_load_requests > 0
          why: It is not marked `__shared__`, and it belongs to one thread, not to a block.
      then: |
        It is in [[local_memory|local memory]]: private like a register, but as far away as global memory. Variables also
        go there when the registers run out. This load got as far as the $(access.level).

  - title: Two spaces for reading only
    text: |
      [[constant_memory|Constant memory]] suits a few numbers that all threads read together. A [[texture]] holds a picture,
      read by its coordinates.

      The CPU fills both, every thread may read them, and they outlive the kernel. Both live in DRAM, but each has its own
      way of being read. They get a lesson each, later on.
    scene: twice
    view: spaces
    highlight: [space 4, space 5]

  - title: A false friend
    text: |
      On the right is the same job in OpenCL, another language for GPUs. It too has something called *local memory*, marked
      `__local`. Look at the shape of its array: it has a column for every thread of the block.
    scene: opencl
    view: code
    runs: &languages {CUDA: {scene: cuda}, OpenCL: {scene: opencl}}
    at: {line: "out[t]", opcode: ld}
    lines: ["int mine", "__local"]
    ask:
      question: Which of CUDA's spaces is OpenCL's `__local`?
      choices:
        - label: "*Local memory*"
          right_if: local_load_requests > 0
          why: Only the name is the same. A thread's private array would need no column for the others.
        - label: "*Shared memory*"
          right_if: shared_load_requests > 0
        - label: "*Registers*"
          right_if: local_load_requests + shared_load_requests == 0
          why: Registers belong to one thread, and this array serves a whole block.
      then: |
        *Local* is slow in CUDA and fast in OpenCL. In the model, reading `mine` takes
        $(with(scene = 'cuda', access.cycles)) cycles, and reading `ours` takes $(access.cycles).
        OpenCL calls a thread's own data *private*.
    claims: ["with(scene = 'cuda', access.cycles) > access.cycles"]

  - title: What distance costs
    text: |
      Registers need no load at all. For the other places, the bars show the [[latency]]: how long one load takes on the
      $(gpu.name).

      A trip to DRAM takes about $(round(gpu.dram.latency / gpu.latency.shared)) times as long as one to shared memory.
      Much of making a kernel fast is making that trip less often.
    scene: real
    knobs: [card]
    runs: {Shared memory: {place: shared}, L1 cache: {place: l1}, L2 cache: {place: l2}, DRAM: {place: dram}}
    charts:
      - title: Cycles for one load
        figure: >-
          if(place == 'shared', gpu.latency.shared, if(place == 'l1', gpu.memory.l1.latency,
          if(place == 'l2', gpu.memory.l2.latency, gpu.dram.latency)))

  - title: What to remember
    text: |
      Ask two separate questions about any data: who can see it, and where does it live? Private does not always mean
      close.

      Keep working values in registers, let a block cooperate through shared memory, and go to global memory for inputs and
      results.
    scene: twice
    runs: [Seen by, Lasts, Lives in, Cost]
    table:
      Registers: [one thread, as long as the thread, the SM, none]
      Shared memory: [one block, as long as the block, the SM, low]
      Local memory: [one thread, as long as the thread, DRAM, high unless cached]
      Global memory: [all threads, until it is freed, DRAM, high unless cached]
      Texture: ["all, to read", until it is freed, DRAM, high unless cached]
      Constant memory: ["all, to read", as long as the program, DRAM, low if lanes agree]

task:
  title: "Your turn: keep it close"
  text: |
    This kernel keeps its running total in global memory, so its warps make
    $(global_load_requests + global_store_requests) loads and stores there. Get the same totals with at most 70.
  scene: sales
  at: {event: global store, nth: last}
  view: spaces
  results: [total]
  at_most: {figure: global_load_requests + global_store_requests, limit: 70, label: Global loads and stores by warps}
  hints:
    - Each `+=` loads `total[shop]` and stores it again. Does any other thread need to see it meanwhile?
    - Add into a plain `float`, and store it once, after the loop.
  solution:
    source: 09-memory-spaces/solution.cu
    text: |
      `sum` lives in a register. Only the sales are loaded, and each total is stored once:
      $(global_load_requests + global_store_requests) loads and stores in all.
  cases: [{days: 1, shops: 1}, {days: 3, shops: 8}]
  example: {days: 3, shops: 8}
  wrong:
    - {change: {"float sum = 0": "float sum"}, fails: uninitialized}
    - {change: {"total[shop] = sum": "total[shop] += sum"}, fails: wrong_value}
