// target: mlir-opt:scf-for-loop-range-folding
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: 0 : index
// input: 0 : i32
// input: 0 : index
// input: 0 : index
// input: 1 : index
// expect: 0 : i32
// why: A factor that may be zero is folded into the step.
// report: https://github.com/llvm/llvm-project/pull/188995
module {
  func.func @main(%arg0: index, %arg1: i32, %arg2: index, %arg3: index, %arg4: index) -> i32 {
    %0 = scf.for %arg5 = %arg2 to %arg3 step %arg4 iter_args(%arg6 = %arg1) -> (i32) {
      %1 = arith.muli %arg5, %arg0 : index
      %2 = arith.index_castui %1 : index to i32
      scf.yield %2 : i32
    }
    return %0 : i32
  }
}
