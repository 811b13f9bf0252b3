// target: mlir-opt:scf-for-loop-peeling
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: 0 : index
// input: 0 : i32
// input: 1 : i32
// input: 1 : index
// input: 6 : index
// expect: 1 : i32
// observed: 0 : i32
// why: The peeled last trip runs although the loop does not.
// report: https://github.com/llvm/llvm-project/issues/223232
module {
  func.func @main(%arg0: index, %arg1: i32, %arg2: i32, %arg3: index, %arg4: index) -> i32 {
    %0 = scf.for %arg5 = %arg3 to %arg0 step %arg4 iter_args(%arg6 = %arg2) -> (i32) {
      scf.yield %arg1 : i32
    }
    return %0 : i32
  }
}
