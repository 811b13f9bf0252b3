// target: mlir-opt:test-linalg-decompose-ops
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: dense<1.0> : tensor<1x1x1x1xf32>
// input: dense<0> : tensor<1x1x1x1xi32>
// expect: dense<0> : tensor<1x1x1x1xi32>
// observed: dense<1> : tensor<1x1x1x1xi32>
// why: When a region is split in two, a read of the output gets another value.
module {
  func.func @main(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg0 : tensor<1x1x1x1xf32>) outs(%arg1 : tensor<1x1x1x1xi32>) {
    ^bb0(%arg2: f32, %arg3: i32):
      %1 = arith.fptosi %arg2 : f32 to i32
      %2 = arith.muli %1, %arg3 : i32
      linalg.yield %2 : i32
    } -> tensor<1x1x1x1xi32>
    return %0 : tensor<1x1x1x1xi32>
  }
}
