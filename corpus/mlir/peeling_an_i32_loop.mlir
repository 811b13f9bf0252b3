// target: mlir-opt:scf-for-loop-peeling
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: crash
// input: 0 : i32
// input: 1 : i32
// input: false
// input: false
// input: 0 : i32
// why: The pass builds an affine.apply on i32, which is invalid.
// report: https://github.com/llvm/llvm-project/issues/216631
module {
  func.func @main(%arg0: i32, %arg1: i32, %arg2: i1, %arg3: i1, %arg4: i32) -> i1 {
    %0 = scf.for %arg5 = %arg4 to %arg0 step %arg1 iter_args(%arg6 = %arg2) -> (i1) : i32 {
      scf.yield %arg3 : i1
    }
    return %0 : i1
  }
}
