// target: mlir-opt:test-loop-permutation{permutation-map=1,0 check-validity}
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: dense<[1, 2]> : tensor<2xi32>
// why: The check of validity sees no dependence on a memref.store.
module {
  func.func @main(%arg0: memref<2xi32>) {
    affine.for %arg1 = 0 to 2 {
      affine.for %arg2 = 0 to 2 {
        %0 = affine.load %arg0[%arg2] : memref<2xi32>
        memref.store %0, %arg0[%arg1] : memref<2xi32>
      }
    }
    return
  }
}
