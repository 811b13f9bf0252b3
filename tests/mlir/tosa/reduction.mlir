// input: dense<[[true, false], [true, true], [false, false]]> : tensor<3x2xi1>
// expect: dense<[[false], [true], [false]]> : tensor<3x1xi1>
func.func @main(%a: tensor<3x2xi1>) -> tensor<3x1xi1> {
  %r = tosa.reduce_all %a {axis = 1 : i32} : (tensor<3x2xi1>) -> tensor<3x1xi1>
  return %r : tensor<3x1xi1>
}

// -----

// input: dense<[[true, false], [true, true], [false, false]]> : tensor<3x2xi1>
// expect: dense<[[true], [true], [false]]> : tensor<3x1xi1>
func.func @main(%a: tensor<3x2xi1>) -> tensor<3x1xi1> {
  %r = tosa.reduce_any %a {axis = 1 : i32} : (tensor<3x2xi1>) -> tensor<3x1xi1>
  return %r : tensor<3x1xi1>
}

// -----

// input: dense<[[1.0, 0x7FC00000, 2.0], [0x7FC00000, 0x7FC00000, 0x7FC00000], [3.0, 3.0, -1.0]]> : tensor<3x3xf32>
// expect: dense<[[2.0], [0x7FC00000], [3.0]]> : tensor<3x1xf32>
func.func @main(%a: tensor<3x3xf32>) -> tensor<3x1xf32> {
  %r = tosa.reduce_max %a {axis = 1 : i32, nan_mode = IGNORE} : (tensor<3x3xf32>) -> tensor<3x1xf32>
  return %r : tensor<3x1xf32>
}

// -----

// input: dense<[[1.0, 0x7FC00000, 2.0], [0x7FC00000, 0x7FC00000, 0x7FC00000], [3.0, 3.0, -1.0]]> : tensor<3x3xf32>
// expect: dense<[[0x7FC00000], [0x7FC00000], [-1.0]]> : tensor<3x1xf32>
func.func @main(%a: tensor<3x3xf32>) -> tensor<3x1xf32> {
  %r = tosa.reduce_min %a {axis = 1 : i32} : (tensor<3x3xf32>) -> tensor<3x1xf32>
  return %r : tensor<3x1xf32>
}

// -----

// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// expect: dense<[[5, 7, 9]]> : tensor<1x3xi32>
func.func @main(%a: tensor<2x3xi32>) -> tensor<1x3xi32> {
  %r = tosa.reduce_sum %a {axis = 0 : i64} : (tensor<2x3xi32>) -> tensor<1x3xi32>
  return %r : tensor<1x3xi32>
}

// -----

// A partial sum may not overflow either.
// input: dense<[[2147483647, 1, -5]]> : tensor<1x3xi32>
// error: an overflow
func.func @main(%a: tensor<1x3xi32>) -> tensor<1x1xi32> {
  %r = tosa.reduce_sum %a {axis = 1 : i32} : (tensor<1x3xi32>) -> tensor<1x1xi32>
  return %r : tensor<1x1xi32>
}

// -----

// input: dense<[[1.5, -4.0]]> : tensor<1x2xf32>
// expect: dense<[[-6.0]]> : tensor<1x1xf32>
func.func @main(%a: tensor<1x2xf32>) -> tensor<1x1xf32> {
  %r = tosa.reduce_prod %a {axis = 1 : i32} : (tensor<1x2xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// -----

// input: dense<[[1.5, -4.0]]> : tensor<1x2xf32>
// expect: dense<[[-6.0]]> : tensor<1x1xf32>
func.func @main(%a: tensor<1x2xf32>) -> tensor<1x1xf32> {
  %r = tosa.reduce_product %a {axis = 1 : i32} : (tensor<1x2xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// -----

// The first of equals wins, and a NaN is the greatest.
// input: dense<[[1.0, 0x7FC00000, 2.0], [0x7FC00000, 0x7FC00000, 0x7FC00000], [3.0, 3.0, -1.0]]> : tensor<3x3xf32>
// expect: dense<[1, 0, 0]> : tensor<3xi32>
func.func @main(%a: tensor<3x3xf32>) -> tensor<3xi32> {
  %r = tosa.argmax %a {axis = 1 : i32} : (tensor<3x3xf32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// input: dense<[[1.0, 0x7FC00000, 2.0], [0x7FC00000, 0x7FC00000, 0x7FC00000], [3.0, 3.0, -1.0]]> : tensor<3x3xf32>
// expect: dense<[2, 0, 0]> : tensor<3xi32>
func.func @main(%a: tensor<3x3xf32>) -> tensor<3xi32> {
  %r = tosa.argmax %a {axis = 1 : i32, nan_mode = IGNORE} : (tensor<3x3xf32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// input: dense<[[0x7FC00000, 0xFF800000], [-0.0, 0.0]]> : tensor<2x2xf32>
// expect: dense<[1, 0]> : tensor<2xi32>
func.func @main(%a: tensor<2x2xf32>) -> tensor<2xi32> {
  %r = tosa.argmax %a {axis = 1 : i32, nan_mode = IGNORE} : (tensor<2x2xf32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
