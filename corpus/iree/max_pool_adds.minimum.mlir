// target: iree
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<0> : tensor<1x1x1x1x2xi32>
// input: dense<0> : tensor<1x1x1xi32>
// expect: dense<0> : tensor<1x1x1x1x2xi32>
// observed: dense<[[[[[1, 2]]]]]> : tensor<1x1x1x1x2xi32>
// why: A minimum over a window of one element adds it to the initial value.
module {
  func.func @main(%arg0: tensor<1x1x1x1x2xi32>, %arg1: tensor<1x1x1xi32>) -> tensor<1x1x1x1x2xi32> {
    %0 = arith.constant dense<[[[[[1, 2]]]]]> : tensor<1x1x1x1x2xi32>
    %1 = linalg.pooling_ndhwc_min ins(%arg0, %arg1 : tensor<1x1x1x1x2xi32>, tensor<1x1x1xi32>) outs(%0 : tensor<1x1x1x1x2xi32>) -> tensor<1x1x1x1x2xi32>
    return %1 : tensor<1x1x1x1x2xi32>
  }
}
