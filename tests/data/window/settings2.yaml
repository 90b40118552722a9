format: 2
theme: light
scale: 1.1
left_width: 410
right_width: 252
bottom_height: 160
panels: [roofline, output]
terms: apple
