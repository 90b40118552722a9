format: 2
title: Hiding latency
summary: Memory is slow, so an SM runs other warps while one waits.
cover: 6
knobs:
  warps: {label: Warps, values: [1, 2, 4, 8, 16, 32]}
  pixels: [32]
scenes:
  total:
    source: 07-latency/total.cu
    preset: toy
    grid: 1
    block: $(32 * warps)
    args: {out: {count: $(32 * warps)}, in: {count: $(256 * warps), fill: {random: 10}}}
  late:
    source: 07-latency/late.cu
    grid: 1
    block: 32
    args: {a: {count: 32, fill: iota}, b: {count: 32, fill: iota}}
  early:
    source: 07-latency/early.cu
    grid: 1
    block: 32
    args: {a: {count: 32, fill: iota}, b: {count: 32, fill: iota}}
  task:
    source: 07-latency/task.cu
    grid: 1
    block: $(pixels)
    args:
      red: {count: $(pixels), fill: {random: 256}}
      green: {count: $(pixels), fill: {random: 256, seed: 2}}
      blue: {count: $(pixels), fill: {random: 256, seed: 3}}
  small:
    source: 07-latency/total.cu
    grid: 1
    block: 8
    args: {out: {count: 8}, in: {count: 64, columns: 8, fill: {random: 4}}}
steps:
  - title: One load after another
    scene: small
    text: |
      Each thread adds up the squares of one column. It loads a number, uses it, and only then asks for the next.

      That is little arithmetic, and $(count(sources('out', 2), 'trip')) to memory. How long does each trip take?
    from: start
    at: end
    lane: 2
    view: data
    data: {show: owners, colour_by: thread}

  - title: Memory is far away
    scene: total
    text: |
      This lone [[warp]] has asked [[device_memory|device memory]] for its numbers. Follow the request down the chip,
      and the data back.

      The time until a result can be used is its [[latency]]. In our model this load takes $(access.cycles)
      [[cycle|cycles]], and an add takes $(gpu.latency.alu). On a real GPU, such a load takes hundreds.
    from: global load
    at: {event: global load, wait: 50}

  - title: Nothing to do
    text: |
      In each cycle, a [[warp_scheduler|scheduler]] may start, or [[issue]], one instruction. That chance is an **issue
      slot**.

      But this warp needs its numbers before it can go on. It has [[stall|stalled]], and shows in orange. There is no
      other warp, so the issue slot goes empty and the lanes below stand idle.
    at: {event: global load, wait: 20}
    view: multiprocessor

  - title: Mostly waiting
    text: |
      Here is the whole run, with time going to the right. Green marks are instructions. Each long orange bar is a wait
      for memory, one for each of the $(global_load_requests) loads. The grey gaps are short waits for arithmetic.

      In $(cycles) cycles, the SM's $(gpu.multiprocessor.schedulers) schedulers start only $(warp_instructions) instructions.
      They leave $(percent(1 - issue_slots / (cycles * gpu.multiprocessor.schedulers))) of their issue slots empty.
    at: end
    view: timeline

  - title: Four times the work
    set: {warps: 4}
    text: |
      One warp took $(with(warps = 1, cycles)) cycles. Now we put $(warps) warps on the same SM. Each has as much to do
      as the first, with numbers of its own.
    at: end
    view: timeline
    ask:
      question: About how long do they take?
      choices:
        - label: The same time
          right_if: cycles > 0.8 * with(warps = 1, cycles) and cycles < 1.3 * with(warps = 1, cycles)
        - label: Twice as long
          right_if: cycles >= 1.3 * with(warps = 1, cycles) and cycles < 3 * with(warps = 1, cycles)
          why: Two warps do share each scheduler. But a waiting warp needs no scheduler, and these are nearly always waiting.
        - label: Four times as long
          right_if: cycles >= 3 * with(warps = 1, cycles)
          why: The SM does not finish one warp before it starts the next. It runs the others while the first waits.
      then: |
        They take $(cycles) cycles in the model. The orange bars lie above one another: the warps do their waiting at
        the same time. This is [[latency_hiding|latency hiding]].

  - title: Switching is free
    set: {warps: 32}
    text: |
      With $(warps) warps, each scheduler has a choice. Every row is a warp. The scheduler passes over the orange and grey
      ones, which wait, and issues from one that is ready. Watch the bright green move from row to row.

      Switching costs no time. Every warp keeps its [[registers]] on the SM, so there is nothing to save or bring back.
    from: {event: global load, nth: 3}
    at: {event: global load, nth: 4}
    view: multiprocessor

  - title: One load, up close
    set: {warps: 16}
    text: |
      With one warp on the SM, its last load took $(with(warps = 1, access.cycles)) cycles. We time the same load with
      $(warps) warps there.
    at: {event: global load, nth: last}
    runs: {1 warp: {warps: 1}, 4 warps: {warps: 4}, 16 warps: {warps: 16}}
    charts:
      - {title: Cycles for one load, figure: access.cycles}
      - {title: Numbers loaded in each cycle, figure: global_load_bytes_used / 4 / cycles}
    ask:
      question: How long does it take now?
      choices:
        - label: Far less time
          right_if: access.cycles < 0.5 * with(warps = 1, access.cycles)
          why: Memory is as far away as ever. The wait is filled with other work, not shortened.
        - label: At least as long
          right_if: access.cycles >= with(warps = 1, access.cycles)
        - label: A little less time
          right_if: access.cycles >= 0.5 * with(warps = 1, access.cycles) and access.cycles < with(warps = 1, access.cycles)
          why: Other warps load other numbers, so they cannot bring this warp's any sooner.
      then: |
        It takes $(access.cycles) cycles. No thread has got faster. The SM gets more done because many loads are on
        their way at once.

  - title: Fill the gaps
    set: {warps: 8}
    text: |
      With $(count(warps, 'warp')), $(percent(1 - issue_slots / (cycles * gpu.multiprocessor.schedulers))) of the issue
      slots are empty, and the run takes $(cycles) cycles in the model.

      Try more warps, one step at a time. Look down the picture at any moment: the more warps there are, the likelier
      it is that one of them is green.
    knobs: [warps]
    at: end
    view: timeline

  - title: Double it again
    set: {warps: 32}
    text: |
      At first, twice the warps means about twice the work in each cycle. By 16 warps,
      $(percent(with(warps = 16, issue_slots / (cycles * gpu.multiprocessor.schedulers)))) of the issue slots are in use.
    runs: warps
    charts:
      - {title: Empty issue slots, figure: 1 - issue_slots / (cycles * gpu.multiprocessor.schedulers), unit: share}
      - {title: Numbers loaded in each cycle, figure: global_load_bytes_used / 4 / cycles}
    ask:
      question: What does going on to $(warps) warps do to the work in each cycle?
      choices:
        - label: Doubles it
          right_if: warps / cycles >= 1.5 * with(warps = 16, warps / cycles)
          why: More warps can only fill slots that are empty, and few are left.
        - label: Lowers it, through all the switching
          right_if: warps / cycles < with(warps = 16, warps / cycles)
          why: Switching between warps is free. The extra ones just wait for their turn.
        - label: Raises it only a little
          right_if: warps / cycles >= with(warps = 16, warps / cycles) and warps / cycles < 1.5 * with(warps = 16, warps / cycles)
      then: Both curves level off. Once the waits are hidden, more warps have nothing left to hide.
    claims: ["with(warps = 4, cycles) < 1.1 * with(warps = 1, cycles)"]

  - title: Ask early, use late
    scene: early
    text: |
      One warp can overlap its own waits. It stalls not at a load, but at the first instruction that **uses** the value.

      The first kernel waits twice, and takes $(with(scene = 'late', cycles)) cycles in the model. The second asks for
      both numbers before it uses either, and takes $(cycles).

      **Remember:** latency is hidden, never removed. Keep many loads on their way, from many warps or from each one.
    view: code
    runs: {Two waits: {scene: late}, One wait: {scene: early}}
    lines: [float x, float y]
    claims: ["cycles < 0.8 * with(scene = 'late', cycles)"]
task:
  title: "Your turn: wait only once"
  scene: task
  text: |
    This launch has a single warp, so no other can hide its waits. It stalls for each colour in turn, and takes
    $(cycles) cycles.

    Rearrange the kernel so that it takes at most 150.
  results: [red, green, blue]
  at_most: {figure: cycles, limit: 150, label: Cycles in the model}
  hints:
    - Each line loads a value and uses it at once, so the next load cannot start.
    - Load all three colours into variables first. Only then multiply and store.
  solution:
    source: 07-latency/solution.cu
    text: |
      The three loads now travel together, and the run takes $(cycles) cycles. The compiler could not move them for you:
      for all it knows, the three arrays overlap.
  cases: [{pixels: 1}, {pixels: 8}]
  example: {pixels: 8}
  wrong:
    - {change: {"  float b = blue[i];": "", "b * 0.5f": "blue[i] * 0.5f"}, fails: limit}
    - {change: {"g * 0.5f": "r * 0.5f"}, fails: wrong_value}
