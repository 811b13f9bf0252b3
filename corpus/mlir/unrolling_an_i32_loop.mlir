// target: mlir-opt:test-loop-unrolling
// versions: reproduces on LLVM 19.1.7; not on LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: crash
// input: 0 : i32
// input: 1 : i32
// input: 0 : i32
// input: 0 : i32
// why: The pass computes the new bounds in index, whatever the loop counts in.
// report: https://github.com/llvm/llvm-project/pull/106164
module {
  func.func @main(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: i32) -> i32 {
    %0 = scf.for %arg4 = %arg3 to %arg0 step %arg1 iter_args(%arg5 = %arg2) -> (i32) : i32 {
      %1 = arith.constant 0 : i32
      scf.yield %1 : i32
    }
    return %0 : i32
  }
}
