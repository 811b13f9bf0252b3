// target: mlir-opt:transform-interpreter{entry-point=misfold.tile.0.2},func.func(test-linalg-transform-patterns{test-bubble-up-extract-slice-op-pattern})
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: dense<0> : tensor<3xi32>
// input: dense<0> : tensor<1xi32>
// expect: dense<2> : tensor<1xi32>
// observed: dense<0> : tensor<1xi32>
// why: A slice is moved before a generic op that uses linalg.index, which then counts from the slice's start.
module {
  func.func @main(%arg0: tensor<3xi32>, %arg1: tensor<1xi32>) -> tensor<1xi32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%arg0 : tensor<3xi32>) {
    ^bb0(%arg2: i32):
      %1 = linalg.index 0 : index
      %2 = arith.index_castui %1 : index to i32
      linalg.yield %2 : i32
    } -> tensor<3xi32>
    %3 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%0 : tensor<3xi32>) outs(%arg1 : tensor<1xi32>) {
    ^bb0(%arg3: i32, %arg4: i32):
      linalg.yield %arg3 : i32
    } -> tensor<1xi32>
    return %3 : tensor<1xi32>
  }
}
