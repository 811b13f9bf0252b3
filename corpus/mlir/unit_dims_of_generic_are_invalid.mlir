// target: mlir-opt:linalg-fold-unit-extent-dims
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: crash
// input: dense<0> : tensor<1x1x1x1x3xi32>
// input: dense<0> : tensor<1x1x1x1x2xi32>
// input: dense<0> : tensor<1x1x1x1x1xi32>
// input: 0 : i32
// why: Dropping unit dimensions leaves a generic op whose shapes do not fit its maps.
module {
  func.func @main(%arg0: tensor<1x1x1x1x3xi32>, %arg1: tensor<1x1x1x1x2xi32>, %arg2: tensor<1x1x1x1x1xi32>, %arg3: i32) -> tensor<1x1x1x1x1xi32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d1, d5, d3 * 1 + d6 * 2, d4 * 3 + d7 * 1)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d1, d2, d5, d6, d7)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d1, d2, d3, d4)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]} ins(%arg0, %arg1 : tensor<1x1x1x1x3xi32>, tensor<1x1x1x1x2xi32>) outs(%arg2 : tensor<1x1x1x1x1xi32>) {
    ^bb0(%arg4: i32, %arg5: i32, %arg6: i32):
      linalg.yield %arg3 : i32
    } -> tensor<1x1x1x1x1xi32>
    return %0 : tensor<1x1x1x1x1xi32>
  }
}
