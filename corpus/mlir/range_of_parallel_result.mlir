// target: mlir-opt:int-range-optimizations
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: 1 : i32
// input: false
// input: 0 : i32
// input: false
// input: false
// input: 0 : index
// input: 0 : index
// input: 1 : index
// input: 0 : i32
// expect: 1 : i32
// observed: 0 : i32
// why: The range of the scf.parallel is left out of the range of the scf.if.
// report: none found
module {
  func.func @main(%arg0: i32, %arg1: i1, %arg2: i32, %arg3: i1, %arg4: i1, %arg5: index, %arg6: index, %arg7: index, %arg8: i32) -> i32 {
    %0 = scf.if %arg4 -> (i32) {
      %1 = arith.constant 0 : i32
      scf.yield %1 : i32
    } else {
      %2:2 = scf.parallel (%arg9) = (%arg6) to (%arg5) step (%arg7) init (%arg4, %arg0) -> (i1, i32) {
        scf.reduce(%arg3, %arg2 : i1, i32) {
        ^bb0(%arg10: i1, %arg11: i1):
          scf.reduce.return %arg1 : i1
        }, {
        ^bb0(%arg12: i32, %arg13: i32):
          scf.reduce.return %arg8 : i32
        }
      }
      scf.yield %2#1 : i32
    }
    return %0 : i32
  }
}
