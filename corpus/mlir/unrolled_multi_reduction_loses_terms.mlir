// target: mlir-opt:transform-interpreter{entry-point=misfold.vectorize},func.func(test-vector-unrolling-patterns)
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: dense<1.0> : tensor<2x2x2xf32>
// input: dense<0.0> : tensor<2x2xf32>
// expect: dense<2.0> : tensor<2x2xf32>
// observed: dense<0.0> : tensor<2x2xf32>
// why: A reduction of three dimensions is unrolled by a shape of two, and its sum is lost.
module {
  func.func @main(%arg0: tensor<2x2x2xf32>, %arg1: tensor<2x2xf32>) -> tensor<2x2xf32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0 : tensor<2x2x2xf32>) outs(%arg1 : tensor<2x2xf32>) {
    ^bb0(%arg2: f32, %arg3: f32):
      %1 = arith.addf %arg3, %arg2 : f32
      linalg.yield %1 : f32
    } -> tensor<2x2xf32>
    return %0 : tensor<2x2xf32>
  }
}
