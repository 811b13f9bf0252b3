// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<[[[[1.0, 2.0], [3.0, 4.0]], [[5.0, 6.0], [7.0, 8.0]]], [[[9.0, 10.0], [11.0, 12.0]], [[13.0, 14.0], [15.0, 16.0]]]]> : tensor<2x2x2x2xf32>
// input: dense<[[[1.0, 2.0], [3.0, 4.0]], [[5.0, 6.0], [7.0, 8.0]]]> : tensor<2x2x2xf32>
// expect: dense<[[65.0, 105.0], [205.0, 309.0]]> : tensor<2x2xf32>
// observed: dense<[[72.0, 112.0], [212.0, 316.0]]> : tensor<2x2xf32>
// why: The converter pairs the contracting dimensions wrongly when they are not in order.
module {
  func.func @main(%arg0: tensor<2x2x2x2xf32>, %arg1: tensor<2x2x2xf32>) -> tensor<2x2xf32> {
    %0 = stablehlo.dot_general %arg1, %arg0, batching_dims = [0] x [2], contracting_dims = [2, 1] x [0, 3] : (tensor<2x2x2xf32>, tensor<2x2x2x2xf32>) -> tensor<2x2xf32>
    return %0 : tensor<2x2xf32>
  }
}
