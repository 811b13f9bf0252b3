// target: mlir-opt:func.func(affine-data-copy-generate)
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; crash on LLVM 16.0.6
// verdict: miscompile
// input: dense<[[1, 2], [3, 4]]> : tensor<2x2xindex>
// why: A buffer is copied in and out although a store to another view of it lies between.
module {
  func.func @main(%arg0: memref<2x2xindex>) {
    %0 = memref.reinterpret_cast %arg0 to offset: [0], sizes: [42], strides: [1] : memref<2x2xindex> to memref<42xindex, strided<[1]>>
    affine.for %arg1 = 0 to 2 {
      affine.for %arg2 = 0 to 2 {
        %1 = affine.load %0[%arg1] : memref<42xindex, strided<[1]>>
        memref.store %1, %arg0[%arg1, %arg2] : memref<2x2xindex>
      }
    }
    return
  }
}
