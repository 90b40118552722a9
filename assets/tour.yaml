format: 1
title: A one-minute tour
summary: What is where in the window.
cover: 1
knobs:
  stride: {label: "Turn `stride`", values: [2, 1, 4, 8]}
scenes:
  gather:
    source: examples/coalescing.cu
    grid: 16
    block: 64
    args:
      out: {count: 1024}
      in: {count: 8192, fill: iota}
      stride: $(stride)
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
    text: |
      Lessons ask you to predict before they show. A wrong guess costs nothing, and gets its own explanation.

      On the marked line, each of a warp's $(gpu.warp_width) threads reads a 4-byte number, skipping every other one.
    at: {event: global load, line: "out[i]"}
    view: memory
    knobs: [stride]
    ask:
      question: How many bytes does the memory send?
      answer: access.bytes_moved
      choices:
        - {value: access.bytes_wanted, why: "That is all the threads want. But memory sends whole pieces, gaps included."}
        - {value: 4, why: "That is one thread's share. The whole warp reads at once."}
      then: Every number comes from the run. Turn the knob, and it runs again.
  - title: Make it yours
    text: |
      At the top you can swap the GPU, and read every term in *NVIDIA's*, *AMD's* or *Apple's* words.
      **Open** takes a kernel of your own, and `?` lists the keys.

      **Finish** leads to the course. Your progress is saved as you go.
    at: 30%
    highlight: [files, preset, terms]
