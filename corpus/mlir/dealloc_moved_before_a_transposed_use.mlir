// target: mlir-opt:func.func(optimize-allocation-liveness)
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: dense<0> : tensor<2x3x2xindex>
// why: A dealloc is moved ahead of a use of the buffer through memref.transpose.
module {
  func.func @main(%arg0: memref<2x3x2xindex>) {
    %0 = memref.alloc() : memref<2x2x3xindex>
    %1 = memref.transpose %0 (d0, d1, d2) -> (d1, d2, d0) : memref<2x2x3xindex> to memref<2x3x2xindex, strided<[3, 1, 6]>>
    memref.copy %arg0, %1 : memref<2x3x2xindex> to memref<2x3x2xindex, strided<[3, 1, 6]>>
    memref.dealloc %0 : memref<2x2x3xindex>
    return
  }
}
