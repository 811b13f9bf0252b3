// target: mlir-opt:loop-invariant-code-motion
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: 1 : index
// input: 0 : index
// input: 0 : index
// input: 0 : index
// input: 0 : index
// expect: 0 : index
// why: A remainder by what may be zero is moved out of a loop that never runs.
// report: https://github.com/llvm/llvm-project/pull/188263
module {
  func.func @main(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: index) -> index {
    %0 = scf.for %arg5 = %arg3 to %arg4 step %arg0 iter_args(%arg6 = %arg2) -> (index) {
      %1 = arith.remui %arg4, %arg1 : index
      scf.yield %1 : index
    }
    return %0 : index
  }
}
