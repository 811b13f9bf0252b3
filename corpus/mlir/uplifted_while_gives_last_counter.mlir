// target: mlir-opt:test-scf-uplift-while-to-for
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: 0 : i32
// input: 1 : i32
// input: 0 : i32
// expect: 0 : i32
// why: The result is the counter of the last trip, not the one that ended the loop.
// report: https://github.com/llvm/llvm-project/issues/219616
module {
  func.func @main(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
    %0 = scf.while (%arg3 = %arg2) : (i32) -> i32 {
      %1 = arith.cmpi sgt, %arg0, %arg3 : i32
      scf.condition(%1) %arg3 : i32
    } do {
    ^bb0(%arg3: i32):
      %2 = arith.addi %arg3, %arg1 : i32
      scf.yield %2 : i32
    }
    return %0 : i32
  }
}
