// target: mlir-opt:linalg-morph-ops,transform-interpreter{entry-point=misfold.tile_and_fuse.3}
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: dense<0.0> : tensor<1x4xf32>
// input: dense<0.0> : tensor<f32>
// input: dense<1.0> : tensor<1x4xf32>
// input: 0.0 : f32
// expect: dense<4.0> : tensor<f32>
// observed: dense<1.0> : tensor<f32>
// why: Tiling a producer and fusing moves the fill of a sum into a loop, so each tile starts the sum again.
module {
  func.func @main(%arg0: tensor<1x4xf32>, %arg1: tensor<f32>, %arg2: tensor<1x4xf32>, %arg3: f32) -> tensor<f32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%arg2 : tensor<1x4xf32>) outs(%arg0 : tensor<1x4xf32>) {
    ^bb0(%arg4: f32, %arg5: f32):
      linalg.yield %arg4 : f32
    } -> tensor<1x4xf32>
    %1 = linalg.fill ins(%arg3 : f32) outs(%arg1 : tensor<f32>) -> tensor<f32>
    %2 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> ()>], iterator_types = ["reduction", "reduction"]} ins(%0 : tensor<1x4xf32>) outs(%1 : tensor<f32>) {
    ^bb0(%arg8: f32, %arg9: f32):
      %3 = arith.addf %arg8, %arg9 : f32
      linalg.yield %3 : f32
    } -> tensor<f32>
    return %2 : tensor<f32>
  }
}
