// target: mlir-opt:arith-int-range-narrowing{int-bitwidths-supported=8,16,32}
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: false
// expect: 0 : index
// observed: 0 : index
// why: A shift is narrowed to a type that is smaller than its amount.
// report: https://github.com/llvm/llvm-project/issues/218191
module {
  func.func @main(%arg0: i1) -> index {
    %0 = arith.index_cast %arg0 : i1 to index
    %1 = arith.constant 39 : index
    %2 = arith.shrsi %0, %1 : index
    return %2 : index
  }
}
