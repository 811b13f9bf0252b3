// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; not on LLVM 16.0.6
// verdict: miscompile
// input: dense<0> : tensor<2xi32>
// why: A remainder that is divided by its modulus and rounded up is folded to 1, although it may be 0.
// report: none found
module {
  func.func @main(%arg0: memref<2xi32>) {
    affine.for %arg1 = 0 to 2 {
      %0 = affine.apply affine_map<(d0) -> (((-d0) mod 2) ceildiv 2)>(%arg1)
      %1 = arith.index_cast %0 : index to i32
      affine.store %1, %arg0[%arg1] : memref<2xi32>
    }
    return
  }
}
