// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; not on LLVM 16.0.6
// verdict: miscompile
// input: dense<1> : tensor<1xi32>
// input: 0 : i32
// input: dense<false> : tensor<1xi1>
// expect: 0 : i32
// observed: 1 : i32
// why: A masked reduction of one lane to a scalar gives the lane, not the accumulator, when the lane is off.
module {
  func.func @main(%arg0: vector<1xi32>, %arg1: i32, %arg2: vector<1xi1>) -> i32 {
    %0 = vector.mask %arg2 { vector.multi_reduction <maxui>, %arg0, %arg1 [0] : vector<1xi32> to i32 } : vector<1xi1> -> i32
    return %0 : i32
  }
}
