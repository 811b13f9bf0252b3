// Operands that arith leaves undefined or poison must not reach it.
// pipeline: stablehlo-to-loops,scalarize
// lacks: stablehlo.
// input: dense<[7, -2147483648, -7, 5]> : tensor<4xi32>
// input: dense<[0, -1, 2, 32]> : tensor<4xi32>
// expect: dense<[7, -2147483648, -3, 0]> : tensor<4xi32>
// expect: dense<[0, 0, -1, 5]> : tensor<4xi32>
// expect: dense<[7, 0, -28, 0]> : tensor<4xi32>
// expect: dense<[7, -1, -2, 0]> : tensor<4xi32>
func.func @main(%x: tensor<4xi32>, %y: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) {
  %q = stablehlo.divide %x, %y : tensor<4xi32>
  %r = stablehlo.remainder %x, %y : tensor<4xi32>
  %l = stablehlo.shift_left %x, %y : tensor<4xi32>
  %a = stablehlo.shift_right_arithmetic %x, %y : tensor<4xi32>
  return %q, %r, %l, %a : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>
}

// -----
// pipeline: stablehlo-to-loops
// has: arith.fptoui
// input: dense<[0x7E00, 0xFC00, 300.0, 255.9, -0.5]> : tensor<5xf16>
// expect: dense<[0, 0, 0, 255, 0]> : tensor<5xui8>
// expect: dense<[0, 0, 300, 255, 0]> : tensor<5xi64>
func.func @main(%x: tensor<5xf16>) -> (tensor<5xui8>, tensor<5xi64>) {
  %u = stablehlo.convert %x : (tensor<5xf16>) -> tensor<5xui8>
  %s = stablehlo.convert %x : (tensor<5xf16>) -> tensor<5xi64>
  return %u, %s : tensor<5xui8>, tensor<5xi64>
}

// -----
// Gather clamps its starts; scatter skips each element that is out of range.
// pipeline: stablehlo-to-loops
// lacks: stablehlo.
// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// input: dense<[2, 18446744073709551615]> : tensor<2xui64>
// expect: dense<[[2, 3], [5, 6]]> : tensor<2x2xi32>
// expect: dense<[[1, 2, 5], [4, 5, 6]]> : tensor<2x3xi32>
func.func @main(%x: tensor<2x3xi32>, %i: tensor<2xui64>) -> (tensor<2x2xi32>, tensor<2x3xi32>) {
  %g = "stablehlo.gather"(%x, %i) {dimension_numbers = #stablehlo.gather<offset_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 2>} : (tensor<2x3xi32>, tensor<2xui64>) -> tensor<2x2xi32>
  %s = "stablehlo.scatter"(%x, %i, %g) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %sum = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], input_batching_dims = [0], scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 1>} : (tensor<2x3xi32>, tensor<2xui64>, tensor<2x2xi32>) -> tensor<2x3xi32>
  return %g, %s : tensor<2x2xi32>, tensor<2x3xi32>
}

// -----
// pipeline: stablehlo-to-loops
// lacks: stablehlo.
// input: dense<[3, 1, 3, 0, 1]> : tensor<5xi32>
// expect: dense<[0, 1, 1, 3, 3]> : tensor<5xi32>
// expect: dense<[3, 1, 4, 0, 2]> : tensor<5xi32>
// expect: dense<[9, 1, 9, 3, 9, 0]> : tensor<6xi32>
// expect: dense<20> : tensor<i32>
func.func @main(%x: tensor<5xi32>) -> (tensor<5xi32>, tensor<5xi32>, tensor<6xi32>, tensor<i32>) {
  %places = stablehlo.iota dim = 0 : tensor<5xi32>
  %s:2 = "stablehlo.sort"(%x, %places) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>, %i: tensor<i32>, %j: tensor<i32>):
    %less = stablehlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) {dimension = -1 : i64, is_stable = true} : (tensor<5xi32>, tensor<5xi32>) -> (tensor<5xi32>, tensor<5xi32>)
  %nine = stablehlo.constant dense<9> : tensor<i32>
  %p = stablehlo.pad %x, %nine, low = [-1], high = [-2], interior = [1] : (tensor<5xi32>, tensor<i32>) -> tensor<6xi32>
  %d = stablehlo.dot %x, %x : (tensor<5xi32>, tensor<5xi32>) -> tensor<i32>
  return %s#0, %s#1, %p, %d : tensor<5xi32>, tensor<5xi32>, tensor<6xi32>, tensor<i32>
}

// -----
// Carried tensors trade places, and a call keeps its unsigned signature.
// pipeline: stablehlo-to-loops
// has: scf.while
// input: dense<[1, 200]> : tensor<2xui8>
// input: dense<[3, 4]> : tensor<2xui8>
// expect: dense<[6, 8]> : tensor<2xui8>
// expect: dense<[4, 32]> : tensor<2xui8>
func.func @main(%x: tensor<2xui8>, %y: tensor<2xui8>) -> (tensor<2xui8>, tensor<2xui8>) {
  %three = stablehlo.constant dense<3> : tensor<i32>
  %r:3 = stablehlo.while(%n = %three, %a = %x, %b = %y) : tensor<i32>, tensor<2xui8>, tensor<2xui8>
  cond {
    %go = stablehlo.convert %n : (tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %one = stablehlo.constant dense<1> : tensor<i32>
    %less = stablehlo.subtract %n, %one : tensor<i32>
    %twice = func.call @twice(%a) : (tensor<2xui8>) -> tensor<2xui8>
    stablehlo.return %less, %b, %twice : tensor<i32>, tensor<2xui8>, tensor<2xui8>
  }
  return %r#1, %r#2 : tensor<2xui8>, tensor<2xui8>
}
func.func private @twice(%x: tensor<2xui8>) -> tensor<2xui8> {
  %sum = stablehlo.add %x, %x : tensor<2xui8>
  return %sum : tensor<2xui8>
}

// -----
// pipeline: stablehlo-to-loops
// error: 'stablehlo.add' op has no lowering for tensor<?xf32>
func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %sum = stablehlo.add %x, %x : tensor<?xf32>
  return %sum : tensor<?xf32>
}

// -----
// C and the interpreter give a computed NaN different signs, and both are right.
// latitude: strict
// input: dense<[0x7FC00000, 0x7FC00000]> : tensor<2xf32>
// input: dense<0.0> : tensor<2xf32>
// observed: dense<[true, false]> : tensor<2xi1>
// verdict: inconclusive
func.func @main(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xi1> {
  %least = stablehlo.minimum %x, %y : tensor<2xf32>
  %above = stablehlo.compare GT, %least, %y, TOTALORDER : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  return %above : tensor<2xi1>
}
