// A sum with a fused activation.
// input: dense<[[-3.0, 2.0], [5.0, 0.5]]> : tensor<2x2xf32>
// expect: dense<[[0.0, 4.0], [6.0, 2.5]]> : tensor<2x2xf32>
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %bias = "tfl.pseudo_const"() <{value = dense<[1.5, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %r = "tfl.add"(%x, %bias) <{fused_activation_function = "RELU6"}> : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
