// target: mlir-opt:transform-interpreter{entry-point=misfold.unroll.8}
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: 0 : i32
// input: 6 : index
// input: 0 : index
// input: 2 : index
// expect: 0 : i32
// observed: 5 : i32
// why: A loop whose upper bound is below its lower one runs once it is unrolled.
module {
  func.func @main(%arg0: i32, %arg1: index, %arg2: index, %arg3: index) -> i32 {
    %0 = scf.for %arg4 = %arg1 to %arg2 step %arg3 iter_args(%arg5 = %arg0) -> (i32) {
      %1 = arith.constant 1 : i32
      %2 = arith.addi %arg5, %1 : i32
      scf.yield %2 : i32
    }
    return %0 : i32
  }
}
