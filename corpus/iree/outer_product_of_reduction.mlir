// target: iree
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<1> : tensor<2x2xi32>
// input: dense<0> : tensor<i32>
// expect: dense<1> : tensor<2x2xi32>
// observed: dense<[[1, 0], [0, 1]]> : tensor<2x2xi32>
// why: Of the outer product of a reduction with itself, only the diagonal is computed.
module {
  func.func @main(%arg0: tensor<2x2xi32>, %arg1: tensor<i32>) -> tensor<2x2xi32> {
    %0 = stablehlo.reduce(%arg0 init: %arg1) applies stablehlo.maximum across dimensions = [0] : (tensor<2x2xi32>, tensor<i32>) -> tensor<2xi32>
    %2 = stablehlo.dot_general %0, %0, contracting_dims = [] x [] : (tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
    return %2 : tensor<2x2xi32>
  }
}
