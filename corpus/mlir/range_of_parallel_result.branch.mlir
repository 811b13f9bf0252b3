// target: mlir-opt:int-range-optimizations
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: 0 : index
// input: true
// input: 0 : i32
// input: 0 : i32
// input: 0 : index
// input: 1 : index
// input: 0 : i32
// expect: 0 : i32
// observed: 1 : i32
// why: The range of the scf.parallel is left out of the range of the scf.if.
module {
  func.func @main(%arg0: index, %arg1: i1, %arg2: i32, %arg3: i32, %arg4: index, %arg5: index, %arg6: i32) -> i32 {
    %0 = scf.if %arg1 -> (i32) {
      %1 = scf.parallel (%arg7) = (%arg0) to (%arg4) step (%arg5) init (%arg2) -> (i32) {
        scf.reduce(%arg3 : i32) {
        ^bb0(%arg8: i32, %arg9: i32):
          scf.reduce.return %arg6 : i32
        }
      }
      scf.yield %1 : i32
    } else {
      %2 = arith.constant 1 : i32
      scf.yield %2 : i32
    }
    return %0 : i32
  }
}
