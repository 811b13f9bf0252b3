// target: mlir-opt:func.func(affine-loop-invariant-code-motion)
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; not on LLVM 16.0.6
// verdict: miscompile
// input: dense<0> : tensor<1x1xi32>
// input: dense<0> : tensor<1x1xi32>
// input: 0 : i32
// why: A load is hoisted past a call that writes its buffer.
module {
  func.func @main(%arg0: memref<1x1xi32>, %arg1: memref<1x1xi32>, %arg2: i32) {
    affine.for %arg3 = 0 to 1 {
      func.call @update(%arg1, %arg2) : (memref<1x1xi32>, i32) -> ()
      %0 = affine.load %arg1[0, 0] : memref<1x1xi32>
      affine.store %0, %arg0[0, 0] : memref<1x1xi32>
    }
    return
  }
  func.func private @update(%arg0: memref<1x1xi32>, %arg1: i32) {
    %0 = arith.constant 1 : i32
    affine.store %0, %arg0[0, 0] : memref<1x1xi32>
    return
  }
}
