format: 1
last: 10-coalescing
lessons:
  10-coalescing:
    step: 3
    steps_seen: 9
    passed: true
    answers:
      ? Off by one
      : "5"
    knobs:
      ? block
      : "128"
    code: "__global__ void mine() {\n\t// größer\n}\n"
