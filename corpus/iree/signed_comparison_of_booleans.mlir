// target: iree:default
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: false
// input: true
// input: dense<0> : tensor<i32>
// input: dense<1> : tensor<i32>
// expect: dense<1> : tensor<i32>
// observed: dense<0> : tensor<i32>
// why: A signed comparison of two scalar i1 takes true for 1, not -1.
module {
  func.func @main(%arg0: i1, %arg1: i1, %arg2: tensor<i32>, %arg3: tensor<i32>) -> tensor<i32> {
    %0 = arith.cmpi sle, %arg0, %arg1 : i1
    %1 = scf.if %0 -> (tensor<i32>) {
      scf.yield %arg2 : tensor<i32>
    } else {
      scf.yield %arg3 : tensor<i32>
    }
    return %1 : tensor<i32>
  }
}
