// target: mlir-opt:transform-interpreter{entry-point=misfold.peel}
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: 0 : index
// input: 0 : index
// input: -1 : index
// input: 2 : index
// expect: 0 : index
// observed: -1 : index
// why: The peeled last trip runs although the loop does not.
module {
  func.func @main(%arg0: index, %arg1: index, %arg2: index, %arg3: index) -> index {
    %0 = scf.for %arg4 = %arg1 to %arg2 step %arg3 iter_args(%arg5 = %arg0) -> (index) {
      scf.yield %arg2 : index
    }
    return %0 : index
  }
}
