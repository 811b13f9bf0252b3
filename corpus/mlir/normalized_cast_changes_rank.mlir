// target: mlir-opt:normalize-memrefs
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: crash
// input: dense<0> : tensor<5x5xi32>
// why: The result of a cast is flattened, and its operand is not.
module {
  func.func @main(%arg0: memref<5x5xi32>) {
    %0 = memref.cast %arg0 : memref<5x5xi32> to memref<5x5xi32, strided<[5, 1]>>
    return
  }
}
