// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: -1 : i32
// expect: -1 : i32
// why: Two subtractions are merged with their flags, although the merged one wraps.
// report: https://github.com/llvm/llvm-project/pull/189164
module {
  func.func @main(%arg0: i32) -> i32 {
    %0 = arith.constant -1 : i32
    %1 = arith.subi %arg0, %0 overflow<nuw> : i32
    %2 = arith.subi %0, %1 overflow<nuw> : i32
    return %2 : i32
  }
}
