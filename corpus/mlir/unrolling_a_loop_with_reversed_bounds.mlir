// target: mlir-opt:test-loop-unrolling{unroll-factor=2}
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7; not on LLVM 22.1.8
// verdict: miscompile
// input: 0 : i32
// input: 0 : index
// expect: 0 : i32
// why: A loop whose upper bound is below its lower one runs once it is unrolled.
// report: none found
module {
  func.func @main(%arg0: i32, %arg1: index) -> i32 {
    %0 = arith.constant 0 : index
    %1 = arith.constant -1 : index
    %2 = arith.constant 1 : index
    %3 = scf.for %arg2 = %0 to %1 step %2 iter_args(%arg3 = %arg0) -> (i32) {
      %4 = arith.constant dense<1> : tensor<1xi32>
      %5 = tensor.extract %4[%arg1] : tensor<1xi32>
      scf.yield %5 : i32
    }
    return %3 : i32
  }
}
