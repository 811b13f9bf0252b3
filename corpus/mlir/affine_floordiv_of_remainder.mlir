// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; not on LLVM 16.0.6
// verdict: miscompile
// input: dense<0> : tensor<1x2x1xi32>
// input: 1 : i32
// why: The subscript (-i mod 3) floordiv 2 is simplified wrongly for a counter of two trips.
module {
  func.func @main(%arg0: memref<1x2x1xi32>, %arg1: i32) {
    affine.for %arg2 = 0 to 2 {
      affine.store %arg1, %arg0[0, ((-%arg2) mod 3) floordiv 2, 0] : memref<1x2x1xi32>
    }
    return
  }
}
