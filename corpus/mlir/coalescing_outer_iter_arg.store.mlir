// target: mlir-opt:func.func(affine-loop-coalescing)
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; not on LLVM 16.0.6
// verdict: miscompile
// input: dense<0> : tensor<1x1xi32>
// input: 0 : i32
// input: 1 : i32
// input: 0 : index
// input: 8 : index
// input: 0 : index
// input: 1 : index
// input: 1 : index
// input: 1 : index
// why: Coalescing treats the outer loop's carried value as the inner loop's, although the inner body reads both.
module {
  func.func @main(%arg0: memref<1x1xi32>, %arg1: i32, %arg2: i32, %arg3: index, %arg4: index, %arg5: index, %arg6: index, %arg7: index, %arg8: index) {
    %0 = scf.for %arg9 = %arg5 to %arg7 step %arg6 iter_args(%arg10 = %arg1) -> (i32) {
      %1 = scf.for %arg11 = %arg5 to %arg4 step %arg8 iter_args(%arg12 = %arg10) -> (i32) {
        memref.store %arg10, %arg0[%arg9, %arg3] : memref<1x1xi32>
        scf.yield %arg2 : i32
      }
      scf.yield %1 : i32
    }
    return
  }
}
