// input: dense<3> : tensor<1xi8>
// input: [2]
// error: against its known_nonexpanding_dimensions
func.func @main(%x: tensor<?xi8>, %shape: tensor<1xi64>) -> tensor<?xi8> {
  %r = stablehlo.dynamic_broadcast_in_dim %x, %shape, dims = [0] {known_nonexpanding_dimensions = array<i64: 0>} : (tensor<?xi8>, tensor<1xi64>) -> tensor<?xi8>
  return %r : tensor<?xi8>
}

// -----
// input: dense<3> : tensor<1xi8>
// input: [2]
// expect: dense<3> : tensor<2xi8>
func.func @main(%x: tensor<?xi8>, %shape: tensor<1xi64>) -> tensor<?xi8> {
  %r = stablehlo.dynamic_broadcast_in_dim %x, %shape, dims = [0] {known_expanding_dimensions = array<i64: 0>} : (tensor<?xi8>, tensor<1xi64>) -> tensor<?xi8>
  return %r : tensor<?xi8>
}
