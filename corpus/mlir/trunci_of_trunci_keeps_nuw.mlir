// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: -3 : i32
// expect: true
// observed: true
// why: Two truncations are merged, and the flag of the second is applied to both.
// report: none found
module {
  func.func @main(%arg0: i32) -> i1 {
    %0 = arith.trunci %arg0 : i32 to i2
    %1 = arith.trunci %0 overflow<nuw> : i2 to i1
    return %1 : i1
  }
}
