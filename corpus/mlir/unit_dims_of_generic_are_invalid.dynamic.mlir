// target: mlir-opt:linalg-fold-unit-extent-dims
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: dense<0.0> : tensor<3x3x3x1xf32>
// input: dense<0.0> : tensor<6x1x1x1x3xf32>
// input: 0.0 : f32
// input: dense<0.0> : tensor<6x3x4x1xf32>
// expect: dense<0.0> : tensor<6x1x1x1x3xf32>
// why: Dropping unit dimensions leaves a generic op whose shapes do not fit its maps.
module {
  func.func @main(%arg0: tensor<?x?x3x1xf32>, %arg1: tensor<6x1x1x1x?xf32>, %arg2: f32, %arg3: tensor<6x3x4x1xf32>) -> tensor<6x1x1x1x?xf32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d1 * 1 + d5 * 1, d2 * 3 + d6 * 1, d3)>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d6, d4, d5, d3)>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d1, d2, d3, d4)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%arg3, %arg0 : tensor<6x3x4x1xf32>, tensor<?x?x3x1xf32>) outs(%arg1 : tensor<6x1x1x1x?xf32>) {
    ^bb0(%arg4: f32, %arg5: f32, %arg6: f32):
      linalg.yield %arg2 : f32
    } -> tensor<6x1x1x1x?xf32>
    return %0 : tensor<6x1x1x1x?xf32>
  }
}
