// target: mlir-opt:int-range-optimizations
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6; not on LLVM 19.1.7
// verdict: miscompile
// input: -1 : index
// input: 1 : index
// input: 1 : index
// input: 0 : i32
// input: 0 : i32
// input: 0 : index
// input: 1 : index
// input: 0 : index
// input: 3 : index
// input: 7 : index
// input: 8 : index
// expect: 0 : i32
// observed: 1 : i32
// why: The range of the scf.parallel is left out of the range of the scf.if.
module {
  func.func @main(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: index, %arg6: index, %arg7: index, %arg8: index, %arg9: index, %arg10: index) -> i32 {
    %0 = arith.constant 1 : i32
    %1 = scf.for %arg11 = %arg5 to %arg2 step %arg6 iter_args(%arg12 = %0) -> (i32) {
      %2 = scf.parallel (%arg13, %arg14) = (%arg0, %arg8) to (%arg7, %arg9) step (%arg1, %arg10) init (%arg3) -> (i32) {
        scf.reduce(%arg4 : i32) {
        ^bb0(%arg15: i32, %arg16: i32):
          %3 = arith.muli %arg15, %arg16 : i32
          scf.reduce.return %3 : i32
        }
      }
      scf.yield %2 : i32
    }
    return %1 : i32
  }
}
