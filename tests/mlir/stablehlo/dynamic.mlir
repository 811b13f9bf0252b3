// A batch size that only the run knows flows through every kind of shape operand.
// input: dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
// expect: dense<[[1, 2], [4, 5], [7, 8]]> : tensor<3x2xi32>
// expect: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// sharpness: 1
func.func @main(%a: tensor<?x2xi32>) -> (tensor<?x2xi32>, tensor<2x?xi32>) {
  %n = stablehlo.get_dimension_size %a, dim = 0 : (tensor<?x2xi32>) -> tensor<i32>
  %rows = stablehlo.reshape %n : (tensor<i32>) -> tensor<1xi32>
  %two = stablehlo.constant dense<2> : tensor<1xi32>
  %shape = stablehlo.concatenate %rows, %two, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %turned = stablehlo.reverse %shape, dims = [0] : tensor<2xi32>
  %0 = stablehlo.dynamic_iota %rows, dim = 0 : (tensor<1xi32>) -> tensor<?xi32>
  %1 = stablehlo.dynamic_broadcast_in_dim %0, %shape, dims = [0] : (tensor<?xi32>, tensor<2xi32>) -> tensor<?x2xi32>
  %2 = stablehlo.add %a, %1 : tensor<?x2xi32>
  %3 = stablehlo.dynamic_reshape %a, %turned : (tensor<?x2xi32>, tensor<2xi32>) -> tensor<2x?xi32>
  return %2, %3 : tensor<?x2xi32>, tensor<2x?xi32>
}

// -----
// input: dense<[1, 2, 3]> : tensor<3xi32>
// input: dense<1> : tensor<1xi64>
// expect: dense<[9, 1, 9, 2, 9, 3, 9]> : tensor<7xi32>
// expect: dense<[2, 3]> : tensor<2xi32>
func.func @main(%a: tensor<*xi32>, %one: tensor<1xi64>) -> (tensor<*xi32>, tensor<?xi32>) {
  %nine = stablehlo.constant dense<9> : tensor<i32>
  %end = stablehlo.constant dense<3> : tensor<1xi64>
  %0 = stablehlo.dynamic_pad %a, %nine, %one, %one, %one : (tensor<*xi32>, tensor<i32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<*xi32>
  %1 = stablehlo.real_dynamic_slice %a, %one, %end, %one : (tensor<*xi32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xi32>
  return %0, %1 : tensor<*xi32>, tensor<?xi32>
}

// -----
// input: dense<[1, 2, 3, 4]> : tensor<4xi32>
// input: dense<2> : tensor<i32>
// expect: dense<[1, 2]> : tensor<2xi32>
func.func @main(%a: tensor<4xi32>, %n: tensor<i32>) -> tensor<?xi32, #stablehlo.bounds<4>> {
  %0 = stablehlo.set_dimension_size %a, %n, dim = 0 : (tensor<4xi32>, tensor<i32>) -> tensor<?xi32, #stablehlo.bounds<4>>
  return %0 : tensor<?xi32, #stablehlo.bounds<4>>
}

// -----
// input: dense<[1, 2, 3]> : tensor<3xi32>
// input: dense<[2, 2]> : tensor<2xi32>
// error: cannot reshape [3] to [2, 2]
func.func @main(%a: tensor<?xi32>, %shape: tensor<2xi32>) -> tensor<?x?xi32> {
  %0 = stablehlo.dynamic_reshape %a, %shape : (tensor<?xi32>, tensor<2xi32>) -> tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}

// -----
// error: output shape [3] is incompatible
func.func @main() -> tensor<4xi32> {
  %shape = stablehlo.constant dense<3> : tensor<1xi32>
  %0 = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<1xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}
