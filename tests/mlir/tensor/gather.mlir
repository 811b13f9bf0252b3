// input: [[1, 2, 3], [4, 5, 6]]
// input: [[2], [0]]
// expect: [[3, 6], [1, 4]]
// expect: [[[4, 5, 6]]]
// expect: [[3, 2, 1], [6, 5, 4]]
func.func @main(%t: tensor<2x3xi32>, %at: tensor<2x1xindex>) -> (tensor<2x2xi32>, tensor<1x1x3xi32>, tensor<2x3xi32>) {
  %columns = tensor.gather %t[%at] gather_dims([1]) : (tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x2xi32>
  %one = arith.constant dense<1> : tensor<1x1xi32>
  %row = tensor.gather %t[%one] gather_dims([0]) : (tensor<2x3xi32>, tensor<1x1xi32>) -> tensor<1x1x3xi32>
  %to = arith.constant dense<[[0], [2]]> : tensor<2x1xindex>
  %swapped = tensor.scatter %columns into %t[%to] scatter_dims([1]) unique : (tensor<2x2xi32>, tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x3xi32>
  return %columns, %row, %swapped : tensor<2x2xi32>, tensor<1x1x3xi32>, tensor<2x3xi32>
}

// -----
// input: [1, 2]
// input: [[2], [0]]
// error: out of range
func.func @main(%t: tensor<2xi32>, %at: tensor<2x1xindex>) -> tensor<2xi32> {
  %0 = tensor.gather %t[%at] gather_dims([0]) : (tensor<2xi32>, tensor<2x1xindex>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----
// input: [1, 2]
// input: [[1], [1]]
// error: repeats an index
func.func @main(%t: tensor<2xi32>, %at: tensor<2x1xindex>) -> tensor<2xi32> {
  %0 = tensor.scatter %t into %t[%at] scatter_dims([0]) unique : (tensor<2xi32>, tensor<2xi32>, tensor<2x1xindex>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
