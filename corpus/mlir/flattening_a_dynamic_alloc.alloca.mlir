// target: mlir-opt:flatten-memref
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: crash
// input: 0 : i32
// input: 1 : index
// why: The flat allocation has the wrong number of dynamic sizes.
module {
  func.func @main(%arg0: i32, %arg1: index) {
    %0 = memref.alloca(%arg1) : memref<?x4xi32>
    affine.store %arg0, %0[0, 0] : memref<?x4xi32>
    return
  }
}
