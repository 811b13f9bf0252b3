// target: mlir-opt:func.func(affine-data-copy-generate)
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: dense<0> : tensor<1x3xi32>
// input: 0 : i32
// input: 0 : i32
// why: The box around two stores is copied out without being copied in, with the element between them.
module {
  func.func @main(%arg0: memref<1x3xi32>, %arg1: i32, %arg2: i32) {
    affine.store %arg1, %arg0[0, 0] : memref<1x3xi32>
    affine.store %arg2, %arg0[0, 2] : memref<1x3xi32>
    return
  }
}
