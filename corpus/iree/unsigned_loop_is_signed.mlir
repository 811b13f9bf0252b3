// target: iree
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: -1 : index
// input: dense<1> : tensor<i32>
// input: 0 : index
// input: 1 : index
// input: dense<0> : tensor<i32>
// expect: dense<1> : tensor<i32>
// observed: dense<0> : tensor<i32>
// why: An scf.for with unsigned bounds is run as if they were signed.
module {
  func.func @main(%arg0: index, %arg1: tensor<i32>, %arg2: index, %arg3: index, %arg4: tensor<i32>) -> tensor<i32> {
    %0 = scf.for unsigned %arg5 = %arg0 to %arg2 step %arg3 iter_args(%arg6 = %arg1) -> (tensor<i32>) {
      scf.yield %arg4 : tensor<i32>
    }
    return %0 : tensor<i32>
  }
}
