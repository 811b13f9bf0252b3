// target: mlir-opt:func.func(affine-loop-tile{tile-size=2})
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: dense<[[1, 2, 3]]> : tensor<1x3xi32>
// input: dense<0> : tensor<1x3xi32>
// input: -1 : i32
// why: A nest that updates one element on every trip is tiled, which changes the order of the updates.
// like: https://github.com/llvm/llvm-project/pull/196972
module {
  func.func @main(%arg0: memref<1x3xi32>, %arg1: memref<1x3xi32>, %arg2: i32) {
    affine.for %arg3 = 0 to 2 {
      affine.for %arg4 = 0 to 3 {
        %0 = affine.load %arg1[0, 0] : memref<1x3xi32>
        %1 = affine.load %arg0[0, %arg4] : memref<1x3xi32>
        %2 = arith.muli %0, %arg2 : i32
        %3 = arith.addi %2, %1 : i32
        affine.store %3, %arg1[0, 0] : memref<1x3xi32>
      }
    }
    return
  }
}
