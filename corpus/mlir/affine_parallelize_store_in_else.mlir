// target: mlir-opt:func.func(affine-parallelize)
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: dense<0> : tensor<1x1xi32>
// input: 0 : i32
// why: A loop whose else block stores to one element on every trip is made parallel.
// report: none found
module {
  func.func @main(%arg0: memref<1x1xi32>, %arg1: i32) {
    affine.for %arg2 = 0 to 2 {
      affine.if affine_set<() : (1 == 0)>() {
      } else {
        affine.store %arg1, %arg0[0, 0] : memref<1x1xi32>
      }
    }
    return
  }
}
