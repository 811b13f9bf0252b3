// target: mlir-opt:linalg-specialize-generic-ops
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6; not on LLVM 19.1.7
// verdict: crash
// input: dense<0.0> : tensor<6x3x3xf32>
// input: dense<0.0> : tensor<6x3x2x3xf32>
// why: A generic op with a dynamic size against a static one becomes a linalg.broadcast, which wants them equal.
module {
  func.func @main(%arg0: tensor<6x3x?xf32>, %arg1: tensor<6x3x?x3xf32>) -> tensor<6x3x?x3xf32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg0 : tensor<6x3x?xf32>) outs(%arg1 : tensor<6x3x?x3xf32>) {
    ^bb0(%arg2: f32, %arg3: f32):
      linalg.yield %arg2 : f32
    } -> tensor<6x3x?x3xf32>
    return %0 : tensor<6x3x?x3xf32>
  }
}
