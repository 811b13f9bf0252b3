// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: -1 : index
// expect: 1 : index
// observed: -1 : index
// why: A pair of casts is removed although the first drops bits.
module {
  func.func @main(%arg0: index) -> index {
    %0 = arith.index_castui %arg0 : index to i1
    %1 = arith.index_castui %0 : i1 to index
    return %1 : index
  }
}
