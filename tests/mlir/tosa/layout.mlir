// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// input: dense<[[7], [8]]> : tensor<2x1xi32>
// expect: dense<[[1, 2, 3, 7], [4, 5, 6, 8]]> : tensor<2x4xi32>
func.func @main(%a: tensor<2x3xi32>, %b: tensor<2x1xi32>) -> tensor<2x4xi32> {
  %r = tosa.concat %a, %b {axis = 1 : i32} : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}

// -----

// input: dense<[1, 2]> : tensor<2xi8>
// input: dense<[9]> : tensor<1xi8>
// expect: dense<[9, 1, 2, 9, 9]> : tensor<5xi8>
func.func @main(%a: tensor<2xi8>, %c: tensor<1xi8>) -> tensor<5xi8> {
  %b = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.pad %a, %b, %c : (tensor<2xi8>, !tosa.shape<2>, tensor<1xi8>) -> tensor<5xi8>
  return %r : tensor<5xi8>
}

// -----

// Without a constant it pads with the zero point.
// input: dense<[1, 2]> : tensor<2xi8>
// input: dense<[[1, 0]]> : tensor<1x2xi32>
// expect: dense<[-7, 1, 2]> : tensor<3xi8>
func.func @main(%a: tensor<2xi8>, %b: tensor<1x2xi32>) -> tensor<3xi8> {
  %r = tosa.pad %a, %b {quantization_info = #tosa.pad_quant<input_zp = -7>} : (tensor<2xi8>, tensor<1x2xi32>) -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// -----

// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// expect: dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
func.func @main(%a: tensor<2x3xi32>) -> tensor<3x2xi32> {
  %b = tosa.const_shape {values = dense<[3, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.reshape %a, %b : (tensor<2x3xi32>, !tosa.shape<2>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

// -----

// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// expect: dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi32>
func.func @main(%a: tensor<2x3xi32>) -> tensor<6xi32> {
  %r = tosa.reshape %a {new_shape = array<i64: 6>} : (tensor<2x3xi32>) -> tensor<6xi32>
  return %r : tensor<6xi32>
}

// -----

// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// error: cannot make [4]
func.func @main(%a: tensor<2x3xi32>) -> tensor<4xi32> {
  %b = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.reshape %a, %b : (tensor<2x3xi32>, !tosa.shape<1>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// expect: dense<[[3, 2, 1], [6, 5, 4]]> : tensor<2x3xi32>
func.func @main(%a: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = tosa.reverse %a axis(1) : (tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// -----

// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// expect: dense<[[5, 6]]> : tensor<1x2xi32>
func.func @main(%a: tensor<2x3xi32>) -> tensor<1x2xi32> {
  %b = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c = tosa.const_shape {values = dense<[1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.slice %a, %b, %c : (tensor<2x3xi32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}

// -----

// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// error: leaves its operand
func.func @main(%a: tensor<2x3xi32>) -> tensor<1x3xi32> {
  %r = tosa.slice %a {start = array<i64: 0, 1>, size = array<i64: 1, 3>} : (tensor<2x3xi32>) -> tensor<1x3xi32>
  return %r : tensor<1x3xi32>
}

// -----

// input: dense<[[1, 2]]> : tensor<1x2xi32>
// expect: dense<[[1, 2, 1, 2], [1, 2, 1, 2]]> : tensor<2x4xi32>
func.func @main(%a: tensor<1x2xi32>) -> tensor<2x4xi32> {
  %b = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.tile %a, %b : (tensor<1x2xi32>, !tosa.shape<2>) -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}

// -----

// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// expect: dense<[[1, 4], [2, 5], [3, 6]]> : tensor<3x2xi32>
func.func @main(%a: tensor<2x3xi32>) -> tensor<3x2xi32> {
  %r = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

// -----

// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// input: dense<[1, 0]> : tensor<2xi32>
// expect: dense<[[1, 4], [2, 5], [3, 6]]> : tensor<3x2xi32>
func.func @main(%a: tensor<2x3xi32>, %b: tensor<2xi32>) -> tensor<3x2xi32> {
  %r = tosa.transpose %a, %b : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

// -----

// input: dense<[[[1, 2], [3, 4], [5, 6]]]> : tensor<1x3x2xi8>
// input: dense<[[2, 0]]> : tensor<1x2xi32>
// expect: dense<[[[5, 6], [1, 2]]]> : tensor<1x2x2xi8>
func.func @main(%a: tensor<1x3x2xi8>, %b: tensor<1x2xi32>) -> tensor<1x2x2xi8> {
  %r = tosa.gather %a, %b : (tensor<1x3x2xi8>, tensor<1x2xi32>) -> tensor<1x2x2xi8>
  return %r : tensor<1x2x2xi8>
}

// -----

// input: dense<[[[1, 2], [3, 4], [5, 6]]]> : tensor<1x3x2xi8>
// input: dense<[[3]]> : tensor<1x1xi32>
// error: an index out of range
func.func @main(%a: tensor<1x3x2xi8>, %b: tensor<1x1xi32>) -> tensor<1x1x2xi8> {
  %r = tosa.gather %a, %b : (tensor<1x3x2xi8>, tensor<1x1xi32>) -> tensor<1x1x2xi8>
  return %r : tensor<1x1x2xi8>
}

// -----

// input: dense<[[[1, 2], [3, 4], [5, 6]]]> : tensor<1x3x2xi8>
// input: dense<[[1]]> : tensor<1x1xi32>
// input: dense<[[[8, 9]]]> : tensor<1x1x2xi8>
// expect: dense<[[[1, 2], [8, 9], [5, 6]]]> : tensor<1x3x2xi8>
func.func @main(%a: tensor<1x3x2xi8>, %b: tensor<1x1xi32>, %c: tensor<1x1x2xi8>) -> tensor<1x3x2xi8> {
  %r = tosa.scatter %a, %b, %c : (tensor<1x3x2xi8>, tensor<1x1xi32>, tensor<1x1x2xi8>) -> tensor<1x3x2xi8>
  return %r : tensor<1x3x2xi8>
}

// -----

// input: dense<[[[1, 2], [3, 4], [5, 6]]]> : tensor<1x3x2xi8>
// input: dense<[[1, 1]]> : tensor<1x2xi32>
// input: dense<0> : tensor<1x2x2xi8>
// error: an index twice
func.func @main(%a: tensor<1x3x2xi8>, %b: tensor<1x2xi32>, %c: tensor<1x2x2xi8>) -> tensor<1x3x2xi8> {
  %r = tosa.scatter %a, %b, %c : (tensor<1x3x2xi8>, tensor<1x2xi32>, tensor<1x2x2xi8>) -> tensor<1x3x2xi8>
  return %r : tensor<1x3x2xi8>
}
