format: 1
title: A one-minute tour
summary: What is where in the window.
cover: 1
knobs:
  stride: {label: "Turn `stride`", values: [2, 1, 3, 4]}
scenes:
  gather:
    source: examples/coalescing.cu
    grid: 16
    block: 64
    args:
      out: {count: 1024}
      in: {count: 8192, fill: iota}
      stride: $(stride)
  small:
    source: examples/coalescing.cu
    grid: 1
    block: 6
    args: {out: {count: 6}, in: {count: 24, fill: iota}, stride: $(stride)}
steps:
  - title: Welcome to Warpwalk
    text: |
      This is a GPU running a small program, slowed down so that you can watch.

      Its $(launch.threads) [[thread|threads]] come in $(launch.blocks) [[block|blocks]], which land on
      $(gpu.multiprocessors) [[multiprocessor|multiprocessors]]. Rest the pointer on any part, or on a blue word, to
      read what it is.

      Press **Next** or Page Down to go on.
    from: start
    at: 30%
  - title: Look closer
    text: |
      The buttons at the top change the view. So does scrolling on the picture, or a double click on a part.

      This is one multiprocessor. Each row of bars is a [[warp]]: $(gpu.warp_width) threads that move together.
    at: 30%
    view: multiprocessor
    highlight: view
  - title: Time runs both ways
    text: |
      Space plays and pauses. The arrow keys step forwards and backwards, and you can drag along the timeline.

      The code shows which line is running, and the sentence beside it says what just happened. Try it now.
    at: {line: "+ threadIdx.x"}
    view: warp
    highlight: transport
  - title: Guess, then see
    scene: small
    text: |
      Lessons ask you to predict before they show. A wrong guess costs nothing, and gets its own explanation.

      On the marked line, thread `i` copies one number from `in` to `out`. Here `stride` is $(stride).
    at: end
    lane: 3
    view: data
    data: {show: owners, colour_by: thread}
    lines: ["out[i]"]
    knobs: [stride]
    ask:
      question: Which element of `in` does thread 3 read?
      answer: element('out', 3)
      choices:
        - {value: 3, why: "That is where it writes. It multiplies by `stride` to find where to read."}
        - {value: 3 + stride, why: "`i * stride` is a product, not a sum."}
      then: Every number comes from the run. Turn the knob, and it runs again.
  - title: Make it yours
    scene: gather
    text: |
      At the top you can swap the GPU, and read every term in *NVIDIA's*, *AMD's* or *Apple's* words.
      **Open** takes a kernel of your own, and `?` lists the keys.

      **Finish** leads to the course. Your progress is saved as you go.
    at: 30%
    highlight: [files, preset, terms]
