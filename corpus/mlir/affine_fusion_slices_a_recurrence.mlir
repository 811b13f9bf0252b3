// target: mlir-opt:func.func(affine-loop-fusion)
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: dense<0> : tensor<2xi32>
// input: dense<0> : tensor<1xi32>
// input: 1 : i32
// why: A producer that reads what it writes is fused in part, and a trip of it runs twice.
// like: https://github.com/llvm/llvm-project/issues/212041
module {
  func.func @main(%arg0: memref<2xi32>, %arg1: memref<1xi32>, %arg2: i32) {
    affine.for %arg3 = 0 to 2 {
      %0 = affine.load %arg0[0] : memref<2xi32>
      %1 = arith.addi %arg2, %0 : i32
      affine.store %1, %arg0[%arg3] : memref<2xi32>
    }
    affine.for %arg4 = 0 to 1 {
      %2 = affine.load %arg0[0] : memref<2xi32>
      affine.store %2, %arg1[0] : memref<1xi32>
    }
    return
  }
}
