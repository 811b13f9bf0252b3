// target: mlir-opt:test-scf-uplift-while-to-for
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: 0 : i32
// input: 0 : index
// input: 0 : i32
// input: 0 : index
// input: 0 : index
// expect: 0 : index
// why: A loop that never runs becomes one that divides by its step of zero.
// like: https://github.com/llvm/llvm-project/issues/225256
module {
  func.func @main(%arg0: i32, %arg1: index, %arg2: i32, %arg3: index, %arg4: index) -> index {
    %0:2 = scf.while (%arg5 = %arg3, %arg6 = %arg2) : (index, i32) -> (index, i32) {
      %1 = arith.cmpi sgt, %arg1, %arg5 : index
      scf.condition(%1) %arg5, %arg6 : index, i32
    } do {
    ^bb0(%arg7: index, %arg8: i32):
      %2 = arith.addi %arg7, %arg4 : index
      scf.yield %2, %arg0 : index, i32
    }
    return %0#0 : index
  }
}
