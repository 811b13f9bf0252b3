// target: iree
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<0> : tensor<1x1x1xi32>
// input: dense<0> : tensor<2xi32>
// expect: dense<2> : tensor<1x1x1xi32>
// observed: dense<1> : tensor<1x1x1xi32>
// why: A reduction whose term is the same at every point adds it once.
module {
  func.func @main(%arg0: tensor<1x1x1xi32>, %arg1: tensor<2xi32>) -> tensor<1x1x1xi32> {
    %0 = arith.constant dense<1> : tensor<1x1x2xi32>
    %1 = linalg.pooling_ncw_sum ins(%0, %arg1 : tensor<1x1x2xi32>, tensor<2xi32>) outs(%arg0 : tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
    return %1 : tensor<1x1x1xi32>
  }
}
