// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: -9223372036854775802 : index
// expect: 6 : index
// observed: -9223372036854775802 : index
// why: A pair of casts is removed although the first drops bits.
// report: https://github.com/llvm/llvm-project/issues/90296
module {
  func.func @main(%arg0: index) -> index {
    %0 = arith.index_cast %arg0 : index to i32
    %1 = arith.index_cast %0 : i32 to index
    return %1 : index
  }
}
