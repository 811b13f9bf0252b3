// target: mlir-opt:func.func(affine-loop-coalescing)
// versions: reproduces on LLVM 22.1.8; not on LLVM 16.0.6, LLVM 19.1.7
// verdict: crash
// input: dense<0> : tensor<1x1xi32>
// input: 0 : i32
// input: 0 : index
// input: 0 : index
// input: 1 : index
// why: A loop with no trips is coalesced, and its count of zero becomes a divisor.
module {
  func.func @main(%arg0: memref<1x1xi32>, %arg1: i32, %arg2: index, %arg3: index, %arg4: index) {
    scf.for %arg5 = %arg4 to %arg4 step %arg4 {
      scf.for %arg6 = %arg4 to %arg3 step %arg4 {
        memref.store %arg1, %arg0[%arg2, %arg6] : memref<1x1xi32>
      }
    }
    return
  }
}
