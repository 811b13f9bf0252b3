// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 22.1.8; not on LLVM 16.0.6; unsupported on LLVM 19.1.7
// verdict: crash
// input: dense<0> : tensor<i32>
// input: 0 : i32
// why: Canonicalisation leaves a loop whose bound has no result.
module {
  func.func @main(%arg0: memref<i32>, %arg1: i32) {
    affine.for %arg2 = 0 to 0 {
      affine.for %arg3 = max affine_map<(d0) -> (0, d0)>(%arg2) to 0 {
        affine.store %arg1, %arg0[] : memref<i32>
      }
    }
    return
  }
}
