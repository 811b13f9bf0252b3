// input: dense<[[1], [2]]> : tensor<2x1xi32>
// input: dense<[10, 20, 30]> : tensor<3xi32>
// expect: dense<[[-9, -19, -29], [-8, -18, -28]]> : tensor<2x3xi32>
func.func @main(%a: tensor<2x1xi32>, %b: tensor<3xi32>) -> tensor<2x3xi32> {
  %r = chlo.broadcast_subtract %a, %b : (tensor<2x1xi32>, tensor<3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// -----

// input: dense<[2, 3]> : tensor<2xi32>
// input: dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
// expect: dense<[[2, 4], [9, 12]]> : tensor<2x2xi32>
func.func @main(%a: tensor<2xi32>, %b: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = chlo.broadcast_multiply %a, %b {broadcast_dimensions = array<i64: 0>} : (tensor<2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// input: dense<20> : tensor<i32>
// input: dense<[10, 20, 30]> : tensor<3xi32>
// expect: dense<[false, false, true]> : tensor<3xi1>
func.func @main(%a: tensor<i32>, %b: tensor<3xi32>) -> tensor<3xi1> {
  %r = chlo.broadcast_compare %a, %b {comparison_direction = #chlo<comparison_direction LT>} : (tensor<i32>, tensor<3xi32>) -> tensor<3xi1>
  return %r : tensor<3xi1>
}

// -----

// input: dense<[1.0, 2.0]> : tensor<2xf32>
// input: dense<3.0> : tensor<f32>
// expect: dense<[(1.0, 3.0), (2.0, 3.0)]> : tensor<2xcomplex<f32>>
func.func @main(%a: tensor<2xf32>, %b: tensor<f32>) -> tensor<2xcomplex<f32>> {
  %r = chlo.broadcast_complex %a, %b : (tensor<2xf32>, tensor<f32>) -> tensor<2xcomplex<f32>>
  return %r : tensor<2xcomplex<f32>>
}

// -----

// input: dense<[true, false, true]> : tensor<3xi1>
// input: dense<[[1], [2]]> : tensor<2x1xi32>
// input: dense<[10, 20, 30]> : tensor<3xi32>
// expect: dense<[[1, 20, 1], [2, 20, 2]]> : tensor<2x3xi32>
func.func @main(%a: tensor<3xi1>, %b: tensor<2x1xi32>, %c: tensor<3xi32>) -> tensor<2x3xi32> {
  %r = chlo.broadcast_select %a, %b, %c : (tensor<3xi1>, tensor<2x1xi32>, tensor<3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// -----

// input: dense<1> : tensor<2xi32>
// input: dense<[10, 20, 30]> : tensor<3xi32>
// error: cannot be broadcast together
func.func @main(%a: tensor<2xi32>, %b: tensor<3xi32>) -> tensor<3xi32> {
  %r = chlo.broadcast_add %a, %b : (tensor<2xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// error: 2x3xi32
func.func @main(%a: tensor<2x1xi32>, %b: tensor<3xi32>) -> tensor<2x1xi32> {
  %r = chlo.broadcast_add %a, %b : (tensor<2x1xi32>, tensor<3xi32>) -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}
