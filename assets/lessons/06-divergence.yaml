format: 2
title: Divergence
summary: When lanes disagree at a branch, the warp takes both paths in turn.
cover: 3
knobs:
  size: {label: Group size, values: [1, 2, 4, 8, 16, 32, 64]}
  round: {label: Round, values: [1, 4, 12, 24, 32]}
scenes:
  parity:
    source: 06-divergence/parity.cu
    grid: 1
    block: 64
    args: {data: {count: 64, fill: iota}}
  groups:
    source: 06-divergence/groups.cu
    preset: toy
    grid: 1
    block: 128
    args: {data: {count: 128, fill: 1}, size: $(size)}
  loop:
    source: 06-divergence/loop.cu
    grid: 1
    block: 32
    args: {data: {count: 32}}
  task:
    source: 06-divergence/task.cu
    grid: 1
    block: 64
    args: {data: {count: 64, fill: {random: 100}}}
  small:
    source: 06-divergence/parity.cu
    grid: 1
    block: 12
    args: {data: {count: 12, fill: iota}}
steps:
  - title: Two rules in one array
    scene: small
    text: |
      This kernel adds 100 to the even items. It multiplies the odd ones by 7, and adds 1.

      For one thread, that is an ordinary `if`. But look along the results: neighbours have done different things.
    from: start
    at: end
    lane: 3
    view: data
    data: {show: flow}

  - title: A fork in the road
    scene: parity
    text: |
      A [[warp]] runs one instruction at a time, for all its [[lane|lanes]]. But at this `if`, the even-numbered threads
      want to add, and the odd ones want to multiply.

      Here the warp tests whether `i` is even. Look along the results: the lanes disagree. Next comes a **branch**, an
      instruction that jumps or not, depending on that result.
    at: {line: i % 2, opcode: setp}
    view: warp
    instructions: false

  - title: The first path
    text: The warp of $(gpu.warp_width) lanes has to get both jobs done. We stop as it runs `x = x + 100`.
    from: divergence
    at: {line: x + 100, opcode: add}
    view: warp
    instructions: false
    ask:
      question: How many lanes work on that statement together?
      answer: now.active_lanes
      choices:
        - {value: 1, why: "A branch does not make the lanes go one by one. All those that chose the same path stay together."}
        - {value: gpu.warp_width, why: "The odd lanes must not add, and one instruction cannot add in some lanes and multiply in others."}
      then: |
        The warp has split into two paths, which is called [[divergence]]. The adding path runs with
        $(now.active_lanes) of $(now.present_lanes) lanes, and the striped lanes are switched off. This pattern of on and
        off is the [[active_mask|active mask]].

  - title: The other path
    text: |
      For the multiply, the mask is the opposite. This path also runs with $(now.active_lanes) of $(now.present_lanes)
      lanes.

      The strips beside the code show where each path's lanes are. Only one path runs at a time, while the other's lanes wait. Which goes
      first is up to the GPU.
    at: {line: x * 7, opcode: mul}
    view: warp
    instructions: false

  - title: After the `if`
    text: Both paths are done. The next line, `data[i] = x`, lies outside the `if` and the `else`.
    from: divergence
    at: global store
    view: warp
    lines: ["data[i] = x"]
    ask:
      question: How many lanes run the store together?
      answer: now.active_lanes
      choices:
        - {value: gpu.warp_width / 2, why: "Here the split does not last. The first path to finish waits for the other, where the two meet."}
        - {value: 1, why: "Lanes that are at the same instruction run it together."}
      then: |
        The paths have joined, which is called [[reconvergence]]. All $(now.active_lanes) lanes store at once, each with
        the result of its own path. Paths usually join like this, but a GPU does not promise it.

  - title: What does it cost?
    scene: groups
    text: |
      This kernel has two long paths of equal length. When every warp takes just one of them, the launch needs
      $(with(size = 32, warp_instructions)) instructions.

      With `size` at $(size), even and odd threads take different paths, as before.
    lines: [i / size]
    runs: {Lanes agree: {size: 32}, Lanes disagree: {size: 1}}
    charts:
      - {title: Instructions, figure: warp_instructions}
      - {title: Lanes at work, figure: lane_use, unit: share}
    ask:
      question: About how many instructions does it need now?
      choices:
        - label: The same number
          right_if: warp_instructions < 1.3 * with(size = 32, warp_instructions)
          why: Each thread still takes one path, but its warp must go down both, one after the other.
        - label: Twice as many
          right_if: warp_instructions >= 1.3 * with(size = 32, warp_instructions) and warp_instructions < 3 * with(size = 32, warp_instructions)
        - label: $(gpu.warp_width) times as many
          right_if: warp_instructions >= 3 * with(size = 32, warp_instructions)
          why: That would be so if lanes ran one by one. The warp runs once for each path, and there are only two.
      then: |
        It needs $(warp_instructions), which is $(digits(warp_instructions / with(size = 32, warp_instructions), 2)) times
        as many. A warp pays for every path that any of its lanes takes.

  - title: Taking sides in groups
    set: {size: 32}
    text: |
      Now `size` is $(size). The first $(size) threads add, the next $(size) multiply, and so on. Half of the threads
      still go each way.
    knobs: [size]
    at: {line: x + 3, opcode: add}
    view: warp
    instructions: false
    lines: [i / size]
    ask:
      question: How many of the $(launch.warps_per_block) warps diverge?
      answer: divergent_branches
      choices:
        - {value: launch.warps_per_block / 2, why: "That many warps take the `else`, but each goes there whole. Different warps may differ freely."}
        - {value: launch.warps_per_block, why: "An `if` alone is not divergence. It takes lanes of the same warp that disagree."}
      then: |
        With groups of $(size), $(divergent_branches) warps diverge, and the launch takes $(warp_instructions)
        instructions. Try other sizes: only groups of whole warps help.
    claims: ["with(size = 16, warp_instructions) == with(size = 1, warp_instructions)", "with(size = 64, divergent_branches) == 0"]

  - title: Loops of different lengths
    scene: loop
    text: |
      A loop is a branch too: go round again, or leave? Here the first thread goes round once, the next twice, and so on
      up to $(launch.threads). They are all in one warp.
    from: {line: x + 5}
    at: {line: x + 5, nth: last}
    view: warp
    ask:
      question: How many times does the warp go round?
      answer: on_line('x + 5', 'warp_instructions')
      choices:
        - {value: 1, why: "The warp cannot leave with its first lane, since the others still have work to do."}
        - {value: (launch.threads + 1) / 2, why: "That is the average. A lane that finishes early cannot take over another's rounds."}
        - {value: launch.threads * (launch.threads + 1) / 2, why: "That adds up every thread's rounds, as if they ran one by one. The lanes still in the loop share each round."}
      then: |
        The warp goes round as often as its slowest lane. In this last round, $(count(now.active_lanes, 'lane')) works
        and $(now.present_lanes - now.active_lanes) wait.

  - title: Lanes drop out
    set: {round: 12}
    text: |
      In round $(round), the loop is down to $(count(now.active_lanes, 'lane')). Try the other settings, and watch the mask
      shrink. Lanes that have left wait after the loop.

      Over the whole run, only $(percent(lane_use)) of the lanes are at work. It pays to give neighbouring threads jobs
      of a similar length.
    knobs: [round]
    at: {line: x + 5, nth: $(round)}
    view: warp

  - title: What to remember
    scene: groups
    text: |
      - A warp runs each path that its lanes take, in turn, and usually joins up again.
      - If each lane keeps to its own data, divergence costs time but changes no result.
      - A branch costs little when each warp agrees with itself, as the chart shows.

      A very short `if` hardly matters: compilers often drop the jump and just switch lanes off, which is called
      [[predication]].
    runs:
      Groups of 1: {size: 1}
      Groups of 4: {size: 4}
      Groups of 16: {size: 16}
      Groups of 32: {size: 32}
      Groups of 64: {size: 64}
    charts:
      - {title: Instructions, figure: warp_instructions}
task:
  title: "Your turn: make the warps agree"
  scene: task
  text: |
    Even items need one path and odd items the other, so both warps of our $(launch.threads) threads diverge. That
    takes $(warp_instructions) instructions.

    Any thread may take any item. Change `int i = t` so that every item is still done once, in at most 300 instructions.
  results: [data]
  tolerance: 1e-5
  at_most: {figure: warp_instructions, limit: 300, label: Instructions given to warps}
  hints:
    - Give all the even items to the first warp, and all the odd items to the second.
    - "`t / 32` is a thread's warp, 0 or 1. `t % 32` is its lane."
    - Twice the lane gives 0, 2, 4 and so on. The second warp should add 1 to that.
  solution:
    source: 06-divergence/solution.cu
    text: |
      The `if` is unchanged, but each warp now takes only one side of it. The launch needs $(warp_instructions)
      instructions. There is a price, which a later lesson measures: each warp's items are now spread out in memory.
  wrong:
    - {change: {"t % 32 * 2 + t / 32": "t % 32 * 2"}, fails: race}
    - {change: {"t % 32 * 2 + t / 32": "63 - t"}, fails: limit}
    - {change: {"t % 32 * 2 + t / 32": t, "i % 2 == 0": "i < 32"}, fails: wrong_value}
