// target: mlir-opt:test-parallel-loop-unrolling{unroll-factors=2,2}
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: 0.0 : f32
// input: 1.0 : f32
// input: 1.0 : f32
// expect: 16.0 : f32
// observed: 4.0 : f32
// why: Of the unrolled iterations of an scf.parallel, only one in each group is reduced.
module {
  func.func @main(%arg0: f32, %arg1: f32, %arg2: f32) -> f32 {
    %0 = arith.constant 0 : index
    %1 = arith.constant 4 : index
    %2 = arith.constant 1 : index
    %3 = scf.parallel (%arg3, %arg4) = (%0, %0) to (%1, %1) step (%2, %2) init (%arg0) -> (f32) {
      %4 = arith.mulf %arg2, %arg1 : f32
      scf.reduce(%4 : f32) {
      ^bb0(%arg5: f32, %arg6: f32):
        %5 = arith.addf %arg5, %arg6 : f32
        scf.reduce.return %5 : f32
      }
    }
    return %3 : f32
  }
}
