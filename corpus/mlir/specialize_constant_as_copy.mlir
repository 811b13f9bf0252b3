// target: mlir-opt:func.func(linalg-specialize-generic-ops)
// versions: reproduces on LLVM 19.1.7; not on LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: dense<0.0> : tensor<1xf32>
// input: dense<0.0> : tensor<1xf32>
// expect: dense<1.0> : tensor<1xf32>
// observed: dense<0.0> : tensor<1xf32>
// why: A generic op that ignores its input, and yields a constant, becomes a copy of the input.
module {
  func.func @main(%arg0: tensor<1xf32>, %arg1: tensor<1xf32>) -> tensor<1xf32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg0 : tensor<1xf32>) outs(%arg1 : tensor<1xf32>) {
    ^bb0(%arg2: f32, %arg3: f32):
      %1 = arith.constant 1 : i32
      %2 = arith.sitofp %1 : i32 to f32
      linalg.yield %2 : f32
    } -> tensor<1xf32>
    return %0 : tensor<1xf32>
  }
}
