// target: mlir-opt:func.func(affine-loop-tile{tile-sizes=2,3})
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: dense<1> : tensor<1x2xi32>
// input: 0 : index
// why: A nest that reads a buffer and writes a view of it is tiled as if the two were apart.
module {
  func.func @main(%arg0: memref<1x2xi32>, %arg1: index) {
    %0 = memref.subview %arg0[0, 0] [1, 1] [1, 1] : memref<1x2xi32> to memref<1xi32, strided<[1]>>
    affine.for %arg2 = 0 to 2 {
      affine.for %arg3 = 0 to 4 {
        %1 = memref.load %0[%arg1] : memref<1xi32, strided<[1]>>
        %2 = affine.load %arg0[0, %arg3 floordiv 2] : memref<1x2xi32>
        %3 = arith.addi %1, %2 : i32
        affine.store %3, %0[0] : memref<1xi32, strided<[1]>>
      }
    }
    return
  }
}
