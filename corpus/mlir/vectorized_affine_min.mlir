// target: mlir-opt:func.func(affine-super-vectorize{virtual-vector-size=4})
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: crash
// input: dense<0.0> : tensor<1x1x1xf32>
// input: 0 : index
// why: An affine.min is given a vector for its index.
module {
  func.func @main(%arg0: memref<1x1x1xf32>, %arg1: index) {
    affine.for %arg2 = 0 to 0 {
      %0 = affine.min affine_map<(d0) -> (d0)>(%arg1)
      %1 = arith.index_cast %0 : index to i32
      %2 = arith.sitofp %1 : i32 to f32
      affine.store %2, %arg0[0, 0, 0] : memref<1x1x1xf32>
    }
    return
  }
}
