// A constant-time choice between two numbers of four limbs, by a mask made from a bit.
// input: dense<1> : tensor<ui32>
// input: dense<[1, 2, 3, 4]> : tensor<4xui32>
// input: dense<[4294967295, 0, 2147483648, 7]> : tensor<4xui32>
// expect: dense<[4294967295, 0, 2147483648, 7]> : tensor<4xui32>
func.func @main(%bit: tensor<ui32>, %a: tensor<4xui32>, %b: tensor<4xui32>) -> tensor<4xui32> {
  %word = stablehlo.negate %bit : tensor<ui32>
  %mask = stablehlo.broadcast_in_dim %word, dims = [] : (tensor<ui32>) -> tensor<4xui32>
  %difference = stablehlo.xor %a, %b : tensor<4xui32>
  %masked = stablehlo.and %difference, %mask : tensor<4xui32>
  %r = stablehlo.xor %a, %masked : tensor<4xui32>
  return %r : tensor<4xui32>
}
