// target: mlir-opt:flatten-memref
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: crash
// input: dense<0> : tensor<4x4xi32>
// input: 4 : index
// why: The flat allocation has the wrong number of dynamic sizes.
module {
  func.func @main(%arg0: memref<4x4xi32>, %arg1: index) {
    %0 = memref.alloc(%arg1) : memref<4x?xi32>
    memref.copy %arg0, %0 : memref<4x4xi32> to memref<4x?xi32>
    return
  }
}
