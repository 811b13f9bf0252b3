// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; not on LLVM 16.0.6
// verdict: crash
// input: dense<0> : tensor<1x1xi32>
// input: dense<0> : tensor<1xi32>
// why: The fold of a constant offset drops another dimension of a subview, and casts between ranks.
module {
  func.func @main(%arg0: memref<1x1xi32>, %arg1: memref<1xi32>) {
    %0 = arith.constant 0 : index
    %1 = memref.subview %arg0[0, %0] [1, 1] [2, 1] : memref<1x1xi32> to memref<1xi32, strided<[2], offset: ?>>
    memref.copy %1, %arg1 : memref<1xi32, strided<[2], offset: ?>> to memref<1xi32>
    return
  }
}
