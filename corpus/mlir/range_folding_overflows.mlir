// target: mlir-opt:scf-for-loop-range-folding
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: 1 : index
// input: 0.0 : f32
// input: 3 : index
// input: 9223372036854775807 : index
// input: 2305843009213693951 : index
// input: 4 : i32
// input: 4.0 : f32
// expect: 4.0 : f32
// why: A term is added to the upper bound, which wraps.
// report: none found
module {
  func.func @main(%arg0: index, %arg1: f32, %arg2: index, %arg3: index, %arg4: index, %arg5: i32, %arg6: f32) -> f32 {
    %0 = scf.for %arg7 = %arg2 to %arg3 step %arg4 iter_args(%arg8 = %arg1) -> (f32) {
      %1 = arith.addi %arg7, %arg0 : index
      scf.yield %arg6 : f32
    }
    return %0 : f32
  }
}
