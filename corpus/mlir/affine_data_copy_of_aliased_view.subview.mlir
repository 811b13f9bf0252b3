// target: mlir-opt:func.func(affine-data-copy-generate)
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: dense<[[1], [2], [3], [4], [5], [6]]> : tensor<6x1xi32>
// why: A buffer is copied in and out although a store to another view of it lies between.
module {
  func.func @main(%arg0: memref<6x1xi32>) {
    %0 = memref.subview %arg0[0, 0] [6, 1] [1, 1] : memref<6x1xi32> to memref<6xi32, strided<[1]>>
    %1 = memref.subview %0[5] [1] [1] : memref<6xi32, strided<[1]>> to memref<1xi32, strided<[1], offset: 5>>
    affine.for %arg1 = 0 to 6 {
      %2 = affine.load %arg0[%arg1, 0] : memref<6x1xi32>
      affine.store %2, %1[0] : memref<1xi32, strided<[1], offset: 5>>
    }
    return
  }
}
