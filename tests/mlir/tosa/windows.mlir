// Padding counts as the zero point.
// input: dense<[[[[1], [2], [3]]]]> : tensor<1x1x3x1xi8>
// input: dense<[[[[10], [1]]]]> : tensor<1x1x2x1xi8>
// input: dense<[100]> : tensor<1xi32>
// input: dense<[1]> : tensor<1xi8>
// input: dense<[0]> : tensor<1xi8>
// expect: dense<[[[[100], [101], [112]]]]> : tensor<1x1x3x1xi32>
func.func @main(%a: tensor<1x1x3x1xi8>, %b: tensor<1x1x2x1xi8>, %c: tensor<1xi32>, %d: tensor<1xi8>, %e: tensor<1xi8>) -> tensor<1x1x3x1xi32> {
  %r = tosa.conv2d %a, %b, %c, %d, %e {stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 0>, acc_type = i32} : (tensor<1x1x3x1xi8>, tensor<1x1x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x3x1xi32>
  return %r : tensor<1x1x3x1xi32>
}

// -----

// input: dense<[[[[1], [2], [3]]]]> : tensor<1x1x3x1xi8>
// input: dense<[[[[10], [1]]]]> : tensor<1x1x2x1xi8>
// input: dense<[0]> : tensor<1xi32>
// expect: dense<[[[[9]]]]> : tensor<1x1x1x1xi32>
func.func @main(%a: tensor<1x1x3x1xi8>, %b: tensor<1x1x2x1xi8>, %c: tensor<1xi32>) -> tensor<1x1x1x1xi32> {
  %r = tosa.conv2d %a, %b, %c {stride = array<i64: 1, 1>, dilation = array<i64: 1, 2>, pad = array<i64: 0, 0, 0, 0>, quantization_info = #tosa.conv_quant<input_zp = 0, weight_zp = 1>} : (tensor<1x1x3x1xi8>, tensor<1x1x2x1xi8>, tensor<1xi32>) -> tensor<1x1x1x1xi32>
  return %r : tensor<1x1x1x1xi32>
}

// -----

// input: dense<[[[[1], [2], [3]]]]> : tensor<1x1x3x1xi8>
// input: dense<[[[[10], [1]]]]> : tensor<1x1x2x1xi8>
// input: dense<[2147483647]> : tensor<1xi32>
// input: dense<[0]> : tensor<1xi8>
// input: dense<[0]> : tensor<1xi8>
// error: an overflow
func.func @main(%a: tensor<1x1x3x1xi8>, %b: tensor<1x1x2x1xi8>, %c: tensor<1xi32>, %d: tensor<1xi8>, %e: tensor<1xi8>) -> tensor<1x1x2x1xi32> {
  %r = tosa.conv2d %a, %b, %c, %d, %e pad([0, 0, 0, 0]) stride([1, 1]) dilation([1, 1]) acc_type(i32) : (tensor<1x1x3x1xi8>, tensor<1x1x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x2x1xi32>
  return %r : tensor<1x1x2x1xi32>
}

// -----

// input: dense<[[[[[1.0]]], [[[2.0]]]]]> : tensor<1x2x1x1x1xf32>
// input: dense<[[[[[3.0]]], [[[4.0]]]]]> : tensor<1x2x1x1x1xf32>
// input: dense<[0.5]> : tensor<1xf32>
// input: dense<[0.0]> : tensor<1xf32>
// input: dense<[0.0]> : tensor<1xf32>
// expect: dense<11.5> : tensor<1x1x1x1x1xf32>
func.func @main(%a: tensor<1x2x1x1x1xf32>, %b: tensor<1x2x1x1x1xf32>, %c: tensor<1xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) -> tensor<1x1x1x1x1xf32> {
  %r = tosa.conv3d %a, %b, %c, %d, %e {stride = array<i64: 1, 1, 1>, dilation = array<i64: 1, 1, 1>, pad = array<i64: 0, 0, 0, 0, 0, 0>, acc_type = f32} : (tensor<1x2x1x1x1xf32>, tensor<1x2x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1x1xf32>
  return %r : tensor<1x1x1x1x1xf32>
}

// -----

// Channel c with multiplier m is written at 2c + m.
// input: dense<[[[[1.0, 10.0]]]]> : tensor<1x1x1x2xf32>
// input: dense<[[[[1.0, 2.0], [3.0, 4.0]]]]> : tensor<1x1x2x2xf32>
// input: dense<[0.5, 0.0, 0.0, 1.0]> : tensor<4xf32>
// expect: dense<[[[[1.5, 2.0, 30.0, 41.0]]]]> : tensor<1x1x1x4xf32>
func.func @main(%a: tensor<1x1x1x2xf32>, %b: tensor<1x1x2x2xf32>, %c: tensor<4xf32>) -> tensor<1x1x1x4xf32> {
  %r = tosa.depthwise_conv2d %a, %b, %c {stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x1x1x2xf32>, tensor<1x1x2x2xf32>, tensor<4xf32>) -> tensor<1x1x1x4xf32>
  return %r : tensor<1x1x1x4xf32>
}

// -----

// Each pixel stamps the kernel, and a negative padding cuts the first away.
// input: dense<[[[[1], [2], [3]]]]> : tensor<1x1x3x1xi8>
// input: dense<[[[[10], [1]]]]> : tensor<1x1x2x1xi8>
// input: dense<[0]> : tensor<1xi32>
// input: dense<[0]> : tensor<1xi8>
// input: dense<[0]> : tensor<1xi8>
// expect: dense<[[[[1], [20], [2], [30], [3], [0]]]]> : tensor<1x1x6x1xi32>
func.func @main(%a: tensor<1x1x3x1xi8>, %b: tensor<1x1x2x1xi8>, %c: tensor<1xi32>, %d: tensor<1xi8>, %e: tensor<1xi8>) -> tensor<1x1x6x1xi32> {
  %r = tosa.transpose_conv2d %a, %b, %c, %d, %e {stride = array<i64: 1, 2>, out_pad = array<i64: 0, 0, -1, 1>, acc_type = i32} : (tensor<1x1x3x1xi8>, tensor<1x1x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x6x1xi32>
  return %r : tensor<1x1x6x1xi32>
}

// -----

// input: dense<[[[1, 2]]]> : tensor<1x1x2xi8>
// input: dense<[[[3], [4]]]> : tensor<1x2x1xi8>
// input: dense<[-1]> : tensor<1xi8>
// input: dense<[1]> : tensor<1xi8>
// expect: dense<[[[13]]]> : tensor<1x1x1xi32>
func.func @main(%a: tensor<1x1x2xi8>, %b: tensor<1x2x1xi8>, %c: tensor<1xi8>, %d: tensor<1xi8>) -> tensor<1x1x1xi32> {
  %r = tosa.matmul %a, %b, %c, %d : (tensor<1x1x2xi8>, tensor<1x2x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1xi32>
  return %r : tensor<1x1x1xi32>
}

// -----

// input: dense<[[1.0, 2.0]]> : tensor<1x2xf32>
// input: dense<[[1.0, 2.0], [-3.0, 1.0]]> : tensor<2x2xf32>
// input: dense<[1.0, 0.5]> : tensor<2xf32>
// expect: dense<[[6.0, -0.5]]> : tensor<1x2xf32>
func.func @main(%a: tensor<1x2xf32>, %b: tensor<2x2xf32>, %c: tensor<2xf32>) -> tensor<1x2xf32> {
  %r = tosa.fully_connected %a, %b, %c : (tensor<1x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  return %r : tensor<1x2xf32>
}

// -----

// input: dense<[[[[-5], [-7], [3]]]]> : tensor<1x1x3x1xi8>
// expect: dense<[[[[-5], [-5], [3]]]]> : tensor<1x1x3x1xi8>
func.func @main(%a: tensor<1x1x3x1xi8>) -> tensor<1x1x3x1xi8> {
  %r = tosa.max_pool2d %a {kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 0>} : (tensor<1x1x3x1xi8>) -> tensor<1x1x3x1xi8>
  return %r : tensor<1x1x3x1xi8>
}

// -----

// Padding is not counted, and a tie goes away from zero.
// input: dense<[[[[-4], [-5], [8]]]]> : tensor<1x1x3x1xi8>
// input: dense<[0]> : tensor<1xi8>
// input: dense<[10]> : tensor<1xi8>
// expect: dense<[[[[6], [5], [12]]]]> : tensor<1x1x3x1xi8>
func.func @main(%a: tensor<1x1x3x1xi8>, %b: tensor<1xi8>, %c: tensor<1xi8>) -> tensor<1x1x3x1xi8> {
  %r = tosa.avg_pool2d %a, %b, %c {kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 0>, acc_type = i32} : (tensor<1x1x3x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x3x1xi8>
  return %r : tensor<1x1x3x1xi8>
}

// -----

// input: dense<[[[[1.0], [2.0]]]]> : tensor<1x1x2x1xf32>
// expect: dense<[[[[1.0], [1.5]]]]> : tensor<1x1x2x1xf32>
func.func @main(%a: tensor<1x1x2x1xf32>) -> tensor<1x1x2x1xf32> {
  %r = tosa.avg_pool2d %a {kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 0>} : (tensor<1x1x2x1xf32>) -> tensor<1x1x2x1xf32>
  return %r : tensor<1x1x2x1xf32>
}

// -----

// Halfway goes to the later pixel.
// input: dense<[[[[1], [2], [3]]]]> : tensor<1x1x3x1xi8>
// expect: dense<[[[[1], [2], [2], [3], [3], [3]]]]> : tensor<1x1x6x1xi8>
func.func @main(%a: tensor<1x1x3x1xi8>) -> tensor<1x1x6x1xi8> {
  %b = tosa.const_shape {values = dense<[1, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %d = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %a, %b, %c, %d {mode = NEAREST_NEIGHBOR} : (tensor<1x1x3x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x6x1xi8>
  return %r : tensor<1x1x6x1xi8>
}

// -----

// Integers come out as many times as large as the numerators say.
// input: dense<[[[[1], [2], [3]]]]> : tensor<1x1x3x1xi8>
// expect: dense<[[[[2], [3], [4], [5], [6], [6]]]]> : tensor<1x1x6x1xi32>
func.func @main(%a: tensor<1x1x3x1xi8>) -> tensor<1x1x6x1xi32> {
  %b = tosa.const_shape {values = dense<[1, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %d = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %a, %b, %c, %d {mode = BILINEAR} : (tensor<1x1x3x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x6x1xi32>
  return %r : tensor<1x1x6x1xi32>
}

// -----

// input: dense<[[[[0.0], [8.0]]]]> : tensor<1x1x2x1xf32>
// expect: dense<[[[[0.0], [2.0], [6.0], [8.0]]]]> : tensor<1x1x4x1xf32>
func.func @main(%a: tensor<1x1x2x1xf32>) -> tensor<1x1x4x1xf32> {
  %r = tosa.resize %a {mode = "BILINEAR", scale = array<i64: 1, 1, 4, 2>, offset = array<i64: 0, -1>, border = array<i64: 0, 1>} : (tensor<1x1x2x1xf32>) -> tensor<1x1x4x1xf32>
  return %r : tensor<1x1x4x1xf32>
}

// -----

// input: dense<[[[1.0, 3.0]]]> : tensor<1x1x2xf32>
// expect: dense<[[[4.0, -2.0]]]> : tensor<1x1x2xf32>
// expect: dense<0.0> : tensor<1x1x2xf32>
func.func @main(%a: tensor<1x1x2xf32>) -> (tensor<1x1x2xf32>, tensor<1x1x2xf32>) {
  %re, %im = tosa.rfft2d %a : (tensor<1x1x2xf32>) -> (tensor<1x1x2xf32>, tensor<1x1x2xf32>)
  return %re, %im : tensor<1x1x2xf32>, tensor<1x1x2xf32>
}

// -----

// input: dense<[[[1.0, 2.0, 0.0, 0.0]]]> : tensor<1x1x4xf32>
// input: dense<[[[1.0, 0.0, 0.0, 0.0]]]> : tensor<1x1x4xf32>
// expect: dense<[[[3.0, 1.0, -1.0, 1.0]]]> : tensor<1x1x4xf32>
// expect: dense<[[[1.0, -1.0, 1.0, 3.0]]]> : tensor<1x1x4xf32>
func.func @main(%a: tensor<1x1x4xf32>, %b: tensor<1x1x4xf32>) -> (tensor<1x1x4xf32>, tensor<1x1x4xf32>) {
  %re, %im = tosa.fft2d %a, %b {inverse = false} : (tensor<1x1x4xf32>, tensor<1x1x4xf32>) -> (tensor<1x1x4xf32>, tensor<1x1x4xf32>)
  return %re, %im : tensor<1x1x4xf32>, tensor<1x1x4xf32>
}

// -----

// An inverse is not scaled.
// input: dense<[[[1.0, 2.0, 0.0, 0.0]]]> : tensor<1x1x4xf32>
// input: dense<[[[1.0, 0.0, 0.0, 0.0]]]> : tensor<1x1x4xf32>
// expect: dense<[[[3.0, 1.0, -1.0, 1.0]]]> : tensor<1x1x4xf32>
// expect: dense<[[[1.0, 3.0, 1.0, -1.0]]]> : tensor<1x1x4xf32>
func.func @main(%a: tensor<1x1x4xf32>, %b: tensor<1x1x4xf32>) -> (tensor<1x1x4xf32>, tensor<1x1x4xf32>) {
  %re, %im = tosa.fft2d %a, %b {inverse = true} : (tensor<1x1x4xf32>, tensor<1x1x4xf32>) -> (tensor<1x1x4xf32>, tensor<1x1x4xf32>)
  return %re, %im : tensor<1x1x4xf32>, tensor<1x1x4xf32>
}

// -----

// With a stride, the kernel may be padded with zeros, which carry a NaN to the row between.
// input: dense<[[[[0x7FC00000]], [[2.0]]]]> : tensor<1x2x1x1xf32>
// observed: dense<[[[[0x7FC00000]], [[0x7FC00000]], [[2.0]]]]> : tensor<1x3x1x1xf32>
// verdict: inconclusive
func.func @main(%x: tensor<1x2x1x1xf32>) -> tensor<1x3x1x1xf32> {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %kernel = "tosa.const"() {values = dense<1.0> : tensor<1x1x1x1xf32>} : () -> tensor<1x1x1x1xf32>
  %0 = tosa.transpose_conv2d %x, %kernel, %zero, %zero, %zero {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 1>} : (tensor<1x2x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x1x1xf32>
  return %0 : tensor<1x3x1x1xf32>
}

// -----

// Not so under local_bound.
// input: dense<[[[[0x7FC00000]], [[2.0]]]]> : tensor<1x2x1x1xf32>
// observed: dense<[[[[0x7FC00000]], [[0x7FC00000]], [[2.0]]]]> : tensor<1x3x1x1xf32>
// verdict: miscompile
func.func @main(%x: tensor<1x2x1x1xf32>) -> tensor<1x3x1x1xf32> {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %kernel = "tosa.const"() {values = dense<1.0> : tensor<1x1x1x1xf32>} : () -> tensor<1x1x1x1xf32>
  %0 = tosa.transpose_conv2d %x, %kernel, %zero, %zero, %zero {acc_type = f32, local_bound = true, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 1>} : (tensor<1x2x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x1x1xf32>
  return %0 : tensor<1x3x1x1xf32>
}
