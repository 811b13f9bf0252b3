// target: litert
// options: xnnpack,optimize
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// expect: dense<2.0> : tensor<1x1x1xf32>
// observed: dense<1.0> : tensor<1x1x1xf32>
// why: The converter's fold of a product with adj_y sums too few terms.
module {
  func.func @main() -> tensor<1x1x1xf32> {
    %0 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<1x1x2xf32>}> : () -> tensor<1x1x2xf32>
    %1 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
    %2 = "tfl.batch_matmul"(%1, %0) <{adj_y = true}> : (tensor<1x2xf32>, tensor<1x1x2xf32>) -> tensor<1x1x1xf32>
    return %2 : tensor<1x1x1xf32>
  }
}
