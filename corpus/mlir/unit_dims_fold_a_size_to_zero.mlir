// target: mlir-opt:linalg-fold-unit-extent-dims
// versions: reproduces on LLVM 22.1.8; not on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: dense<0> : tensor<3x1x1x1xi32>
// input: dense<0.0> : tensor<3x1x1x1xf32>
// input: 0.0 : f32
// expect: 1 : index
// observed: 0 : index
// why: Once its unit loops are dropped, a dynamic size of the result is folded to 0, where it is 1.
module {
  func.func @main(%arg0: tensor<3x1x1x1xi32>, %arg1: tensor<3x?x?x?xf32>, %arg2: f32) -> index {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg0 : tensor<3x1x1x1xi32>) outs(%arg1 : tensor<3x?x?x?xf32>) {
    ^bb0(%arg3: i32, %arg4: f32):
      linalg.yield %arg2 : f32
    } -> tensor<3x?x?x?xf32>
    %1 = arith.constant 1 : index
    %2 = tensor.dim %0, %1 : tensor<3x?x?x?xf32>
    return %2 : index
  }
}
