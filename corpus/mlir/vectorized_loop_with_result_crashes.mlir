// target: mlir-opt:func.func(affine-super-vectorize{virtual-vector-size=2})
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: crash
// input: 0 : i32
// input: 0 : i32
// why: Vectorising round a loop that carries a value leaves an op that crashes the verifier.
module {
  func.func @main(%arg0: i32, %arg1: i32) {
    affine.for %arg2 = 0 to 0 {
      %0 = affine.for %arg3 = affine_map<(d0) -> (d0)>(%arg2) to 0 iter_args(%arg4 = %arg0) -> (i32) {
        affine.yield %arg1 : i32
      }
    }
    return
  }
}
