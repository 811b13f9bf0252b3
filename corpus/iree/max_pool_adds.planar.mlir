// target: iree
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<0.0> : tensor<1x1xf32>
// input: dense<0.0> : tensor<1x1x3x1xf32>
// expect: dense<0.0> : tensor<1x1x2x1xf32>
// observed: dense<[[[[1.0], [2.0]]]]> : tensor<1x1x2x1xf32>
// why: A minimum over a window of one element adds it to the initial value.
module {
  func.func @main(%arg0: tensor<1x1xf32>, %arg1: tensor<1x1x3x1xf32>) -> tensor<1x1x2x1xf32> {
    %0 = arith.constant dense<[[[[1.000000e+00], [2.000000e+00]]]]> : tensor<1x1x2x1xf32>
    %1 = linalg.pooling_nhwc_min {strides = dense<2> : tensor<2xi64>} ins(%arg1, %arg0 : tensor<1x1x3x1xf32>, tensor<1x1xf32>) outs(%0 : tensor<1x1x2x1xf32>) -> tensor<1x1x2x1xf32>
    return %1 : tensor<1x1x2x1xf32>
  }
}
