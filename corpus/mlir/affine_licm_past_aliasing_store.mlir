// target: mlir-opt:func.func(affine-loop-invariant-code-motion)
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: dense<0> : tensor<12xi32>
// input: 1 : i32
// why: A load through a view is hoisted past a store to the buffer behind it.
module {
  func.func @main(%arg0: memref<12xi32>, %arg1: i32) {
    %0 = memref.reinterpret_cast %arg0 to offset: [0], sizes: [12], strides: [1] : memref<12xi32> to memref<12xi32, strided<[1]>>
    affine.for %arg2 = 0 to 2 {
      %1 = affine.load %0[0] : memref<12xi32, strided<[1]>>
      %2 = arith.addi %1, %arg1 : i32
      affine.store %2, %arg0[0] : memref<12xi32>
    }
    return
  }
}
