// target: mlir-opt:canonicalize{top-down=false}
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7; not on LLVM 22.1.8
// verdict: crash
// input: 0 : i16
// why: A chain of bitcasts is folded to a value of the wrong type.
// report: https://github.com/llvm/llvm-project/pull/148795
module {
  func.func @main(%arg0: i16) -> f16 {
    %0 = arith.bitcast %arg0 : i16 to i16
    %1 = arith.bitcast %0 : i16 to f16
    return %1 : f16
  }
}
