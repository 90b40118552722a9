format: 2
title: Host and device
summary: The CPU's side of the story, with copies, launches that return at once, waiting, and streams.
cover: 9
knobs:
  rounds: {label: Rounds, values: [100, 200, 400, 800]}
  pinned: {label: Host memory, values: {false: Pageable, true: Pinned}}
  streams: {label: Streams, values: [1, 2, 3]}
  launches: {label: Launches, values: [20, 1]}
  n: [1024]
scenes:
  add:
    source: 19-host/add.cu
    buffers: &vectors
      a: {count: 16384, fill: iota, pinned: $(pinned)}
      b: {count: 16384, fill: 1, pinned: $(pinned)}
      c: {count: 16384, pinned: $(pinned)}
    steps: &addition
      - copy_in: a
      - copy_in: b
      - {launch: add, grid: 64, block: 256, args: [c, a, b, 16384]}
      - copy_out: c
  few:
    source: 19-host/add.cu
    grid: 1
    block: 6
    args: {c: {count: 6}, a: [1, 2, 3, 4, 5, 6], b: [10, 20, 30, 40, 50, 60], n: 6}
  add_on_apple:
    source: 19-host/add.cu
    preset: m1
    buffers: *vectors
    steps: *addition
  timed:
    source: 19-host/work.cu
    preset: h100
    buffers: {x: {count: 1024}}
    steps:
      - {set: x, fill: 1}
      - {launch: work, grid: 4, block: 256, args: [x, $(rounds)]}
      - wait: all
  hasty:
    source: 19-host/work.cu
    buffers: {x: {count: 1024, fill: iota, pinned: true}}
    steps:
      - {copy_in: x, stream: 1}
      - {launch: work, grid: 4, block: 256, args: [x, 20], stream: 1}
      - {copy_out: x, stream: 1}
      - read: x
  thirds:
    source: 19-host/work.cu
    preset: toy
    show_launch: 2
    buffers:
      x: {count: 2048, fill: iota, pinned: true}
      y: {count: 2048, fill: iota, pinned: true}
      z: {count: 2048, fill: iota, pinned: true}
    steps:
      - {copy_in: x, stream: 1}
      - {launch: work, grid: 8, block: 256, args: [x, 20], stream: 1}
      - {copy_out: x, stream: 1}
      - {copy_in: y, stream: $(1 + 1 % streams)}
      - {launch: work, grid: 8, block: 256, args: [y, 20], stream: $(1 + 1 % streams)}
      - {copy_out: y, stream: $(1 + 1 % streams)}
      - {copy_in: z, stream: $(1 + 2 % streams)}
      - {launch: work, grid: 8, block: 256, args: [z, 20], stream: $(1 + 2 % streams)}
      - {copy_out: z, stream: $(1 + 2 % streams)}
      - wait: all
  cool:
    source: 19-host/task.cu
    preset: h100
    buffers: {x: {count: $(n), fill: {random: 100}}}
    steps:
      - copy_in: x
      - {launch: cool, grid: $(ceil(n / 256)), block: "$(min(n, 256))", args: [x, $(20 / launches)], repeat: $(launches)}
      - copy_out: x
steps:
  - title: Two computers
    scene: add
    text: |
      A GPU does nothing by itself. A program on the CPU, the [[host]], gives the orders. The GPU is the **device**, and a card
      has its own memory.

      So the host allocates GPU memory, copies the inputs there, launches the [[kernel]], and copies the result back.
    view: code
    lines: [cudaMemcpy, "<<<"]
  - title: What must travel
    scene: few
    text: |
      Here is the kernel with $(launch.threads) threads. Each reads one number of `a` and one of `b`, and writes one of `c`.

      All three arrays are in the GPU's memory. The host had to copy in those on the left, and must copy back the one on the
      right. So $(sources('c', 2) + 1) floats travel for each addition.
    at: end
    lane: 2
    view: data
    data: {show: flow}
    claims: ["element('c', 2) == element('a', 2) + element('b', 2)", "reads('a', 2) == 1"]
  - title: Where the time goes
    scene: add
    text: |
      Now the program adds two arrays of $(launch.threads) floats. Copies cross the [[host_link|link]] between the two machines, at
      up to $(spec('host.gigabytes_per_second')). The GPU reads its own memory at up to $(spec('dram.gigabytes_per_second')).
    at: 50%
    view: host
    ask:
      question: What takes most of the time?
      choices:
        - label: The kernel
          right_if: host.kernel_seconds >= host.copy_seconds and host.kernel_seconds > host.seconds / 2
          why: The kernel does just one addition for three floats, and each of those floats must also cross the link.
        - label: The copies
          right_if: host.copy_seconds > host.seconds / 2
          why: They do on most GPUs, but this one has little or nothing to copy.
        - label: Neither, by much
          right_if: host.copy_seconds <= host.seconds / 2 and host.kernel_seconds <= host.seconds / 2
          why: The same bytes pass through the link and through the GPU's memory. Compare those two speeds.
      then: |
        The kernel is the green box among the orange copies. They take $(percent(host.copy_seconds / host.seconds)) of the time in the model.
        A GPU pays off when data stays on it for a lot of work.
    claims: [host.copy_seconds > 5 * host.kernel_seconds]
  - title: Faster copies
    set: {pinned: true}
    text: |
      Ordinary host memory is **pageable**: the operating system may move it, so a copy goes by way of a safe place.
      [[pinned_memory|Pinned memory]], from `cudaMallocHost`, stays put and can be copied directly.

      Try both. In the model, these copies take $(time(host.copy_seconds)), and the kernel $(time(host.kernel_seconds)).
    at: end
    view: host
    knobs: [pinned]
    claims: ["host.copy_seconds < with(pinned = 'false', host.copy_seconds)"]
  - title: Timing a launch
    scene: timed
    set: {rounds: 800}
    text: |
      A student times this kernel on an $(gpu.name), with the CPU's clock:

      ```
      start = now();
      work<<<4, 256>>>(x, rounds);
      took = now() - start;
      ```

      Then she raises `rounds` from 100 to 800.
    at: 50%
    view: host
    knobs: [rounds]
    ask:
      question: What happens to `took`?
      choices:
        - label: It grows about eight times
          right_if: host.launch_call_seconds > 6 * with(rounds = 100, host.launch_call_seconds)
          why: That would be so if the launch waited for the kernel. It only leaves an order in a queue.
        - label: It grows a little
          right_if: host.launch_call_seconds > 1.01 * with(rounds = 100, host.launch_call_seconds) and host.launch_call_seconds <= 6 * with(rounds = 100, host.launch_call_seconds)
          why: None of the kernel's work is in it. The call is over before the kernel has begun.
        - label: It stays the same
          right_if: abs(host.launch_call_seconds / with(rounds = 100, host.launch_call_seconds) - 1) <= 0.01
      then: |
        A [[launch]] returns at once: it is the box `<<<...>>>` in the Host row. In the model it takes $(time(host.launch_call_seconds)), while the kernel runs for
        $(time(seconds)). Launch time is not kernel time: wait for the GPU before you stop the clock.
  - title: Waiting, in four languages
    text: |
      The host's orders go into a queue called a [[stream]], and the GPU carries them out in order. Meanwhile the host is free.

      When it needs the results, it must [[wait_for_queue|wait]]. `cudaStreamSynchronize` waits for one stream, and
      `cudaDeviceSynchronize` for all. A plain `cudaMemcpy` back to the host waits too, which is why our first program worked.

      The other GPU languages, which a later lesson compares, have such calls too.
    runs: [Launch, Wait]
    table:
      CUDA: ["`<<<...>>>`", "`$(term('wait_for_queue', 'nvidia'))`"]
      HIP: ["`<<<...>>>`", "`$(term('wait_for_queue', 'amd'))`"]
      OpenCL: ["`clEnqueueNDRangeKernel`", "`$(term('wait_for_queue', 'opencl'))`"]
      Metal: ["`dispatchThreadgroups`", "`$(term('wait_for_queue', 'apple'))`"]
  - title: Queueing the copies too
    scene: hasty
    text: |
      With pinned memory, a copy can be queued like a launch. The host runs this, in stream `s`:

      ```
      cudaMemcpyAsync(d_x, x, ..., s);
      work<<<4, 256, 0, s>>>(d_x, 20);
      cudaMemcpyAsync(x, d_x, ..., s);
      printf("%f", x[0]);
      ```
    at: start
    view: host
    ask:
      question: Is anything wrong?
      choices:
        - label: The host may print too early
          right_if: finding.kind == 'early_read'
        - label: The kernel may start before its data arrives
          right_if: finding.kind == 'missing_copy'
          why: A stream keeps its own work in order, so the kernel waits for the copy. But `printf` is not in the stream.
        - label: No, the calls are in the right order
          right_if: findings == 0
          why: The first three calls only queue work. The host reaches `printf` without waiting for any of it.
      then: |
        The warning sign in the Host row marks the read, long before the copy back. It needs `cudaStreamSynchronize(s)` first.
  - title: One stream
    scene: thirds
    text: |
      Here are three separate jobs in one stream. Each is a copy in, a kernel and a copy out.

      Look at the gaps in the timeline. While the GPU computes, the link is idle, and while the link copies, the GPU is idle. It
      all takes $(time(host.seconds)) in the model.
    at: 50%
    view: host
  - title: Three streams
    set: {streams: 3}
    text: |
      Work in different streams may overlap. This GPU has $(gpu.host.copy_engines) [[copy_engine|copy engines]], one for each
      direction, which work while kernels run. We give each job its own stream.
    at: 50%
    view: host
    knobs: [streams]
    ask:
      question: How long do the three jobs take now?
      choices:
        - label: A third as long
          right_if: host.seconds <= 0.36 * with(streams = 1, host.seconds)
          why: There is still one link and one GPU. The three copies in must take turns, and so must kernels that fill the GPU.
        - label: Between a third and the same
          right_if: host.seconds > 0.36 * with(streams = 1, host.seconds) and host.seconds < 0.97 * with(streams = 1, host.seconds)
        - label: Just as long
          right_if: host.seconds >= 0.97 * with(streams = 1, host.seconds)
          why: The work is the same, but one job's copy can now run during another job's kernel.
      then: |
        With $(count(streams, 'stream')), they take $(percent(host.seconds / with(streams = 1, host.seconds))) of the time. No
        copy or kernel gets faster: streams only fill the gaps.
  - title: One memory for both
    scene: add_on_apple
    text: |
      On the $(gpu.name), the CPU and the GPU are on one chip and use the same memory. Apple calls this *unified memory*. The same
      addition needs no copies at all.

      CUDA's *Unified Memory* is not the same. On a separate card, it [[managed_memory|hides the copies]], but they still happen.

      Either way a launch returns at once, so the host must wait before it reads the result.
    at: 50%
    view: host
    claims: [host.copy_seconds == 0, gpu.host.unified_memory]
  - title: Many small launches
    scene: cool
    text: |
      A launch is quick, but it is not free. Here the host launches a tiny kernel $(launches) times on an $(gpu.name).

      Look at the gaps in the Kernels row. The GPU finishes each kernel before the next order arrives, and in the model it works
      for only $(percent(host.kernel_seconds / host.seconds)) of the time.
    at: 50%
    view: host
    claims: [host.kernel_seconds < host.seconds / 2]
  - title: What to remember
    scene: add
    text: |
      - Copies often cost more than kernels, so keep data on the GPU.
      - A launch returns at once. Wait before you read a result or a clock.
      - Streams let copies and kernels overlap.
      - Give each launch plenty to do.

      Press **Play the calls** to watch the first program from start to end.
    at: end
    view: host
task:
  title: Your turn
  scene: cool
  text: |
    The host launches this kernel 20 times, for one round each, and the whole program takes $(time(host.seconds)).

    Set **Launches** to 1, and the host passes 20 as `rounds` instead. Make the kernel give the same result that way, in 30 µs or less.
  knobs: [launches]
  results: [x]
  tolerance: 1e-4
  at_most: {figure: host.seconds * 1000000, limit: 30, label: Microseconds for the whole program in the model}
  hints:
    - No thread needs another's result, so nothing has to wait between rounds.
    - Put a loop in the kernel that runs `rounds` times, and change the setting.
  solution:
    source: 19-host/solution.cu
    set: {launches: 1}
    text: One launch does all the rounds, with the number kept in a register. The program takes $(time(host.seconds)), mostly for its two copies.
  cases: [{n: 8}]
  example: {n: 8}
  inputs: [negative]
  wrong:
    - {change: {"v = v * 0.9f": "v = x[i] * 0.9f"}, fails: wrong_value}
