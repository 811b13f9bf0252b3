// target: mlir-opt:affine-loop-fusion
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; not on LLVM 16.0.6
// verdict: crash
// input: dense<0> : tensor<1x1xi32>
// input: 0 : index
// input: 0 : i32
// why: Fusion moves a use before its definition.
module {
  func.func @main(%arg0: memref<1x1xi32>, %arg1: index, %arg2: i32) {
    affine.for %arg3 = 0 to 0 {
    }
    affine.for %arg4 = 0 to %arg1 {
      affine.for %arg5 = max affine_map<(d0) -> (0, d0 - 1)>(%arg4) to 1 {
        affine.store %arg2, %arg0[0, 0] : memref<1x1xi32>
      }
    }
    return
  }
}
