// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<0.0> : tensor<2x2x1xf32>
// expect: dense<[[[false, true]], [[false, true]]]> : tensor<2x1x2xi1>
// observed: dense<[[[false, false]], [[true, true]]]> : tensor<2x1x2xi1>
// why: A total-order comparison bitcasts a constant, and the folder loses its layout.
// report: none found
module {
  func.func @main(%arg0: tensor<2x2x1xf32>) -> tensor<2x1x2xi1> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [2, 0, 1] : (tensor<2x2x1xf32>) -> tensor<2x1x2xf32>
    %1 = stablehlo.constant dense<[[[-1.000000e+00, 2.000000e+00]], [[-3.000000e+00, 4.000000e+00]]]> : tensor<2x1x2xf32>
    %2 = stablehlo.compare LE, %0, %1, TOTALORDER : (tensor<2x1x2xf32>, tensor<2x1x2xf32>) -> tensor<2x1x2xi1>
    return %2 : tensor<2x1x2xi1>
  }
}
