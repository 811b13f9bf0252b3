// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; not on LLVM 16.0.6
// verdict: miscompile
// input: dense<false> : tensor<1xi1>
// input: dense<1> : tensor<1xi32>
// expect: 0 : i32
// observed: 1 : i32
// why: A masked reduction of one lane with no accumulator gives the lane, although it is off.
module {
  func.func @main(%arg0: vector<1xi1>, %arg1: vector<1xi32>) -> i32 {
    %0 = vector.mask %arg0 { vector.reduction <maxui>, %arg1 : vector<1xi32> into i32 } : vector<1xi1> -> i32
    return %0 : i32
  }
}
