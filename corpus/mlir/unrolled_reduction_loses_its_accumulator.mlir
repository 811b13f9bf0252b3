// target: mlir-opt:func.func(test-vector-unrolling-patterns)
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: dense<0> : tensor<6xi32>
// input: 1 : i32
// expect: 1 : i32
// observed: 0 : i32
// why: A vector.reduction is split into parts, and none of them gets the accumulator.
module {
  func.func @main(%arg0: vector<6xi32>, %arg1: i32) -> i32 {
    %0 = vector.reduction <add>, %arg0, %arg1 : vector<6xi32> into i32
    return %0 : i32
  }
}
