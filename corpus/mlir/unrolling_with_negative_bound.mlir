// target: mlir-opt:test-loop-unrolling{unroll-factor=2}
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: -3 : index
// input: 2 : index
// input: dense<1> : tensor<i32>
// input: 0 : index
// expect: dense<1> : tensor<i32>
// why: The trip count of a loop with dynamic bounds is computed as if it could not be negative.
// report: none found
module {
  func.func @main(%arg0: index, %arg1: index, %arg2: tensor<i32>, %arg3: index) -> tensor<i32> {
    %0 = scf.for %arg4 = %arg3 to %arg0 step %arg1 iter_args(%arg5 = %arg2) -> (tensor<i32>) {
      %1 = arith.constant dense<0> : tensor<i32>
      scf.yield %1 : tensor<i32>
    }
    return %0 : tensor<i32>
  }
}
