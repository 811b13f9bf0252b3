// target: mlir-opt:linalg-fold-unit-extent-dims
// versions: reproduces on LLVM 22.1.8; not on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: dense<0> : tensor<1x4x2xi64>
// input: dense<0> : tensor<1x4x2xi64>
// expect: 1 : index
// observed: 0 : index
// why: Once its unit loops are dropped, a dynamic size of the result is folded to 0, where it is 1.
module {
  func.func @main(%arg0: tensor<1x4x2xi64>, %arg1: tensor<?x4x2xi64>) -> index {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<1x4x2xi64>) outs(%arg1 : tensor<?x4x2xi64>) {
    ^bb0(%arg2: i64, %arg3: i64):
      linalg.yield %arg2 : i64
    } -> tensor<?x4x2xi64>
    %1 = arith.constant 0 : index
    %2 = tensor.dim %0, %1 : tensor<?x4x2xi64>
    return %2 : index
  }
}
