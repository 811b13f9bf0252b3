// The weights are stored with one row for each output.
// input: dense<[[1.0, 2.0]]> : tensor<1x2xf32>
// expect: dense<[[6.0, 0.0]]> : tensor<1x2xf32>
func.func @main(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %w = "tfl.pseudo_const"() <{value = dense<[[1.0, 2.0], [-3.0, 1.0]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %b = "tfl.pseudo_const"() <{value = dense<[1.0, 0.5]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %r = "tfl.fully_connected"(%x, %w, %b) <{fused_activation_function = "RELU"}> : (tensor<1x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  return %r : tensor<1x2xf32>
}

// -----

// pipeline: tfl-legalize-tf
// input: dense<[-4.0, 4.0]> : tensor<2xf32>
// expect: dense<[0.0, 6.0]> : tensor<2xf32>
// has: fused_activation_function = "RELU6"
// lacks: "tf.
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %sum = "tf.AddV2"(%x, %x) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %r = "tf.Relu6"(%sum) : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
