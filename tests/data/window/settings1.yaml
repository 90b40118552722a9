format: 1
theme: light
scale: 1.2
left_width: 400
right_width: 260
bottom_height: 180
terms: apple
recent:
  - /home/ada/scan.cu
