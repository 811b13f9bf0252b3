// target: mlir-opt:func.func(affine-loop-unroll{ unroll-up-to-factor})
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; not on LLVM 16.0.6
// verdict: miscompile
// input: 0.0 : f32
// input: 1.0 : f32
// expect: 0.0 : f32
// observed: 2.0 : f32
// why: A loop that hands one carried value on as the other is unrolled to a wrong result.
module {
  func.func @main(%arg0: f32, %arg1: f32) -> f32 {
    %0:2 = affine.for %arg2 = 0 to 3 iter_args(%arg3 = %arg0, %arg4 = %arg1) -> (f32, f32) {
      %1 = arith.addf %arg3, %arg3 : f32
      affine.yield %arg4, %1 : f32, f32
    }
    return %0#1 : f32
  }
}
