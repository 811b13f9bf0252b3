// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: 1 : index
// input: 0 : index
// expect: -1 : index
// observed: 1 : index
// why: A pair of casts is removed although the first drops bits.
// report: https://github.com/llvm/llvm-project/issues/90296
module {
  func.func @main(%arg0: index, %arg1: index) -> index {
    %0 = tensor.generate {
    ^bb0(%arg2: index, %arg3: index):
      %1 = arith.index_cast %arg2 : index to i1
      tensor.yield %1 : i1
    } : tensor<2x1xi1>
    %2 = arith.index_cast %0 : tensor<2x1xi1> to tensor<2x1xindex>
    %3 = tensor.extract %2[%arg0, %arg1] : tensor<2x1xindex>
    return %3 : index
  }
}
