// target: mlir-opt:func.func(affine-loop-unroll{unroll-factor=2})
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: -1 : index
// input: 0 : i32
// input: 1 : i32
// expect: 0 : i32
// observed: 1 : i32
// why: The clean-up loop runs a trip although the upper bound is negative.
module {
  func.func @main(%arg0: index, %arg1: i32, %arg2: i32) -> i32 {
    %0:2 = affine.for %arg3 = 0 to %arg0 iter_args(%arg4 = %arg2, %arg5 = %arg1) -> (i32, i32) {
      %1 = arith.constant 0 : i32
      affine.yield %1, %arg4 : i32, i32
    }
    return %0#1 : i32
  }
}
