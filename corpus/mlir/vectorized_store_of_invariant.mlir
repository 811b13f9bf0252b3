// target: mlir-opt:func.func(affine-super-vectorize{virtual-vector-size=2})
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: crash
// input: dense<0> : tensor<1xi32>
// input: 0 : i32
// why: A store that does not vary with the loop becomes a transfer that broadcasts.
module {
  func.func @main(%arg0: memref<1xi32>, %arg1: i32) {
    affine.for %arg2 = 0 to 0 step 2 {
      affine.store %arg1, %arg0[0] : memref<1xi32>
    }
    return
  }
}
