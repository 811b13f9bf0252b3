// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: crash
// input: 0 : index
// why: The rewrite builds an extsi to index, which is invalid.
// report: https://github.com/llvm/llvm-project/pull/85973
module {
  func.func @main(%arg0: index) -> index {
    %0 = arith.constant 1 : index
    %1:2 = arith.mulsi_extended %0, %arg0 : index
    return %1#1 : index
  }
}
