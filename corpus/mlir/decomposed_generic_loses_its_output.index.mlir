// target: mlir-opt:test-linalg-decompose-ops
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: crash
// input: dense<0.0> : tensor<1x1xf32>
// input: 0.0 : f32
// why: When a region is split in two, a read of the output gets another value.
module {
  func.func @main(%arg0: tensor<1x1xf32>, %arg1: f32) -> tensor<1x1xf32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} outs(%arg0 : tensor<1x1xf32>) {
    ^bb0(%arg2: f32):
      %1 = linalg.index 0 : index
      %2 = arith.addf %arg1, %arg2 : f32
      linalg.yield %2 : f32
    } -> tensor<1x1xf32>
    return %0 : tensor<1x1xf32>
  }
}
