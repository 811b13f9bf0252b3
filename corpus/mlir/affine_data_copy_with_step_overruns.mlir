// target: mlir-opt:func.func(affine-data-copy-generate{ skip-non-unit-stride-loops})
// versions: reproduces on LLVM 22.1.8; not on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: dense<0> : tensor<1x9xindex>
// why: The box of a store in a loop with a step reaches past the buffer.
module {
  func.func @main(%arg0: memref<1x9xindex>) {
    affine.for %arg1 = 0 to 5 step 3 {
      %0 = affine.load %arg0[0, 0] : memref<1x9xindex>
      affine.store %0, %arg0[0, %arg1 + %arg1 + 1] : memref<1x9xindex>
    }
    return
  }
}
