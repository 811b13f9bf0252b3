// target: mlir-opt:transform-interpreter{entry-point=misfold.vectorize}
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: dense<0.0> : tensor<1x1x1xf32>
// input: dense<0.0> : tensor<2x1x1x1xf32>
// input: 1.0 : f32
// expect: dense<2.0> : tensor<1x1x1xf32>
// observed: dense<1.0> : tensor<1x1x1xf32>
// why: A reduction whose term is the same at every point adds it once.
module {
  func.func @main(%arg0: tensor<1x1x1xf32>, %arg1: tensor<2x1x1x1xf32>, %arg2: f32) -> tensor<1x1x1xf32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d1, d2, d3)>], iterator_types = ["reduction", "parallel", "parallel", "parallel"]} ins(%arg1 : tensor<2x1x1x1xf32>) outs(%arg0 : tensor<1x1x1xf32>) {
    ^bb0(%arg3: f32, %arg4: f32):
      %1 = arith.addf %arg2, %arg4 : f32
      linalg.yield %1 : f32
    } -> tensor<1x1x1xf32>
    return %0 : tensor<1x1x1xf32>
  }
}
