// target: mlir-opt:affine-loop-fusion
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; not on LLVM 16.0.6
// verdict: miscompile
// input: dense<0> : tensor<1x2xi32>
// input: dense<0> : tensor<1x2xi32>
// why: A producer is repeated in each trip of its consumer, which overwrites what the producer reads.
module {
  func.func @main(%arg0: memref<1x2xi32>, %arg1: memref<1x2xi32>) {
    affine.for %arg2 = 0 to 1 {
      %0 = affine.load %arg0[0, 1] : memref<1x2xi32>
      affine.store %0, %arg1[0, 0] : memref<1x2xi32>
    }
    affine.for %arg3 = 0 to 2 {
      %1 = affine.load %arg1[0, 0] : memref<1x2xi32>
      %2 = arith.constant 1 : i32
      affine.store %2, %arg0[0, 1] : memref<1x2xi32>
    }
    return
  }
}
