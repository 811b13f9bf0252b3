// target: mlir-opt:func.func(test-linalg-transform-patterns{test-erase-unnecessary-inputs})
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: dense<1.0> : tensor<2xf32>
// input: dense<0.0> : tensor<f32>
// expect: dense<1.0> : tensor<f32>
// observed: dense<2.0> : tensor<f32>
// why: An input that is also the output is replaced by the output's argument, although the op reduces into that.
module {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<f32>) -> tensor<f32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} ins(%arg0, %arg1 : tensor<2xf32>, tensor<f32>) outs(%arg1 : tensor<f32>) {
    ^bb0(%arg2: f32, %arg3: f32, %arg4: f32):
      %1 = arith.addf %arg3, %arg2 : f32
      linalg.yield %1 : f32
    } -> tensor<f32>
    return %0 : tensor<f32>
  }
}
