// input: dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
// input: dense<[[[1], [0]], [[0], [10]]]> : tensor<2x2x1xi32>
// input: dense<[1, 1]> : tensor<2xi32>
// expect: dense<[[1], [40], [0]]> : tensor<3x1xi32>
func.func @main(%a: tensor<3x2xi32>, %b: tensor<2x2x1xi32>, %c: tensor<2xi32>) -> tensor<3x1xi32> {
  %r = "chlo.ragged_dot"(%a, %b, %c) {ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>} : (tensor<3x2xi32>, tensor<2x2x1xi32>, tensor<2xi32>) -> tensor<3x1xi32>
  return %r : tensor<3x1xi32>
}

// -----

// input: dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
// input: dense<[1, 10, 100]> : tensor<3xi32>
// input: dense<[2, 0, 1]> : tensor<3xi32>
// expect: dense<[[31, 42], [0, 0], [500, 600]]> : tensor<3x2xi32>
func.func @main(%a: tensor<3x2xi32>, %b: tensor<3xi32>, %c: tensor<3xi32>) -> tensor<3x2xi32> {
  %r = "chlo.ragged_dot"(%a, %b, %c) {ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [0]>} : (tensor<3x2xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

// -----

// input: dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
// input: dense<1> : tensor<3x2xi32>
// input: dense<[[2, 0], [1, 1], [0, 2]]> : tensor<3x2xi32>
// expect: dense<[[3, 3, 0], [0, 4, 11]]> : tensor<2x3xi32>
func.func @main(%a: tensor<3x2xi32>, %b: tensor<3x2xi32>, %c: tensor<3x2xi32>) -> tensor<2x3xi32> {
  %r = "chlo.ragged_dot"(%a, %b, %c) {ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [1]>} : (tensor<3x2xi32>, tensor<3x2xi32>, tensor<3x2xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// -----

// input: dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
// input: dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
// input: dense<[1, 2]> : tensor<2xi32>
// expect: dense<[5, 25, 61]> : tensor<3xi32>
func.func @main(%a: tensor<3x2xi32>, %b: tensor<3x2xi32>, %c: tensor<2xi32>) -> tensor<3xi32> {
  %r = "chlo.ragged_dot"(%a, %b, %c) {ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0]>} : (tensor<3x2xi32>, tensor<3x2xi32>, tensor<2xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// input: dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
// input: dense<[[[1], [0]], [[0], [10]]]> : tensor<2x2x1xi32>
// input: dense<[2, 2]> : tensor<2xi32>
// error: do not fit the ragged dimension
func.func @main(%a: tensor<3x2xi32>, %b: tensor<2x2x1xi32>, %c: tensor<2xi32>) -> tensor<3x1xi32> {
  %r = "chlo.ragged_dot"(%a, %b, %c) {ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>} : (tensor<3x2xi32>, tensor<2x2x1xi32>, tensor<2xi32>) -> tensor<3x1xi32>
  return %r : tensor<3x1xi32>
}

// -----

// error: one entry for each group
func.func @main(%a: tensor<3x2xi32>, %b: tensor<2x2x1xi32>, %c: tensor<3xi32>) -> tensor<3x1xi32> {
  %r = "chlo.ragged_dot"(%a, %b, %c) {ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>} : (tensor<3x2xi32>, tensor<2x2x1xi32>, tensor<3xi32>) -> tensor<3x1xi32>
  return %r : tensor<3x1xi32>
}
