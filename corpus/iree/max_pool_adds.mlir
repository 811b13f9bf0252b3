// target: iree:default
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<[[[[-63], [-63], [78459034], [67], [-45]]]]> : tensor<1x1x5x1xi32>
// input: dense<0> : tensor<1x1xi32>
// expect: dense<[[[[28], [78459034]]]]> : tensor<1x1x2x1xi32>
// observed: dense<[[[[28], [-1481669215]]]]> : tensor<1x1x2x1xi32>
// why: A maximum over a window of one element adds it to the initial value.
module {
  func.func @main(%arg0: tensor<1x1x5x1xi32>, %arg1: tensor<1x1xi32>) -> tensor<1x1x2x1xi32> {
    %0 = arith.constant dense<[[[[28], [-1560128249]]]]> : tensor<1x1x2x1xi32>
    %1 = linalg.pooling_nhwc_max {strides = dense<[1, 2]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<1x1x5x1xi32>, tensor<1x1xi32>) outs(%0 : tensor<1x1x2x1xi32>) -> tensor<1x1x2x1xi32>
    return %1 : tensor<1x1x2x1xi32>
  }
}
