extends: h100
multiprocessor.warp_width: 8
