// target: mlir-opt:func.func(affine-loop-unroll-jam{unroll-jam-factor=2})
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]> : tensor<2x4xf32>
// why: Two rows are jammed, although the second reads what the first has yet to write.
module {
  func.func @main(%arg0: memref<2x4xf32>) {
    affine.for %arg1 = 0 to 2 {
      affine.for %arg2 = 0 to 4 {
        %0 = affine.load %arg0[%arg1, 0] : memref<2x4xf32>
        %1 = affine.load %arg0[0, %arg2] : memref<2x4xf32>
        %2 = arith.mulf %0, %1 : f32
        affine.store %2, %arg0[%arg1, 0] : memref<2x4xf32>
      }
    }
    return
  }
}
