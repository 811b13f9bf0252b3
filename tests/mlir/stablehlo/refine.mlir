// Sizes flow through a call and through arithmetic on them.
// pipeline: stablehlo-refine-arguments{types='tensor<3xi32>'},stablehlo-refine-shapes
// has: -> tensor<6xi32>
// lacks: ?
// input: dense<[5, 6, 7]> : tensor<3xi32>
// expect: dense<[5, 7, 9, 8, 10, 12]> : tensor<6xi32>
func.func @main(%x: tensor<?xi32>) -> tensor<?xi32> {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xi32>) -> tensor<i32>
  %twice = stablehlo.add %n, %n : tensor<i32>
  %shape = stablehlo.reshape %twice : (tensor<i32>) -> tensor<1xi32>
  %count = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<1xi32>) -> tensor<?xi32>
  %both = call @repeat(%x) : (tensor<?xi32>) -> tensor<?xi32>
  %r = stablehlo.add %both, %count : tensor<?xi32>
  return %r : tensor<?xi32>
}
func.func private @repeat(%x: tensor<?xi32>) -> tensor<?xi32> {
  %r = stablehlo.concatenate %x, %x, dim = 0 : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----
// pipeline: stablehlo-refine-shapes
// error: 'stablehlo.dynamic_iota' op needs operand 0 to be a compile-time constant
func.func @main(%shape: tensor<1xi32>) -> tensor<?xi32> {
  %r = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<1xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----
// pipeline: stablehlo-refine-arguments{types='tensor<3xf32>'}
// error: cannot refine argument 0 from tensor<?xi32> to tensor<3xf32>
func.func @main(%x: tensor<?xi32>) -> tensor<?xi32> {
  return %x : tensor<?xi32>
}
