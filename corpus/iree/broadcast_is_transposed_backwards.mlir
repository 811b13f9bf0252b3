// target: iree
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]> : tensor<2x2x2xi32>
// expect: dense<[[[1, 3], [5, 7]], [[2, 4], [6, 8]]]> : tensor<2x2x2xi32>
// observed: dense<[[[1, 5], [2, 6]], [[3, 7], [4, 8]]]> : tensor<2x2x2xi32>
// why: A broadcast that only permutes becomes a transpose by the inverse permutation.
module {
  func.func @main(%arg0: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [1, 2, 0] : (tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
    return %0 : tensor<2x2x2xi32>
  }
}
