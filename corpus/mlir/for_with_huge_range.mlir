// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: true
// input: false
// input: 2305843009213693951 : index
// expect: false
// why: The difference of the bounds overflows, and a loop that runs is removed.
// report: none found
module {
  func.func @main(%arg0: i1, %arg1: i1, %arg2: index) -> i1 {
    %0 = arith.constant -9223372036854775808 : index
    %1 = arith.constant 0 : index
    %2 = scf.for %arg3 = %0 to %1 step %arg2 iter_args(%arg4 = %arg0) -> (i1) {
      scf.yield %arg1 : i1
    }
    return %2 : i1
  }
}
