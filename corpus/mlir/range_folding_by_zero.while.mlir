// target: mlir-opt:scf-for-loop-range-folding,scf-for-to-while
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: 1 : i32
// input: -1 : i32
// input: 0 : i32
// input: 0 : i32
// input: 3 : i32
// expect: -2 : i32
// observed: 0 : i32
// why: A factor that may be zero is folded into the step.
// report: https://github.com/llvm/llvm-project/pull/188995
module {
  func.func @main(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: i32, %arg4: i32) -> i32 {
    %0 = scf.for %arg5 = %arg3 to %arg4 step %arg0 iter_args(%arg6 = %arg2) -> (i32) : i32 {
      %1 = arith.muli %arg5, %arg1 : i32
      scf.yield %1 : i32
    }
    return %0 : i32
  }
}
