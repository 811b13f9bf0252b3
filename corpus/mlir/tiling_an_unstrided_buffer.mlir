// target: mlir-opt:transform-interpreter{entry-point=misfold.tile_forall.1}
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: crash
// input: dense<0> : tensor<6x6x7xi32>
// input: 0 : i32
// why: Tiling takes a subview of a buffer whose layout is not strided.
module {
  func.func @main(%arg0: memref<6x6x7xi32, affine_map<(d0, d1, d2) -> (d0, d1, d2 floordiv 4, d2 mod 4)>>, %arg1: i32) {
    linalg.fill ins(%arg1 : i32) outs(%arg0 : memref<6x6x7xi32, affine_map<(d0, d1, d2) -> (d0, d1, d2 floordiv 4, d2 mod 4)>>)
    return
  }
}
