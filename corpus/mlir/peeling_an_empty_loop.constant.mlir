// target: mlir-opt:scf-for-loop-peeling{peel-front}
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6; crash on LLVM 19.1.7
// verdict: miscompile
// input: 0 : i32
// input: 0 : index
// input: 1 : index
// expect: 1 : index
// observed: 0 : index
// why: The peeled last trip runs although the loop does not.
// report: https://github.com/llvm/llvm-project/issues/223232
module {
  func.func @main(%arg0: i32, %arg1: index, %arg2: index) -> index {
    %0 = arith.constant 1 : i32
    %1 = scf.for %arg3 = %0 to %arg0 step %0 iter_args(%arg4 = %arg2) -> (index) : i32 {
      scf.yield %arg1 : index
    }
    return %1 : index
  }
}
