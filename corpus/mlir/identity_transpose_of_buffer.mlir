// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 19.1.7; not on LLVM 16.0.6, LLVM 22.1.8
// verdict: miscompile
// input: dense<0> : tensor<1x1xi32>
// input: dense<1> : tensor<1x1xi32>
// why: A transpose of a memref that permutes nothing is erased, and its output is never written.
module {
  func.func @main(%arg0: memref<1x1xi32>, %arg1: memref<1x1xi32>) {
    linalg.transpose ins(%arg1 : memref<1x1xi32>) outs(%arg0 : memref<1x1xi32>) permutation = [0, 1]
    return
  }
}
