// target: iree
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<[[1, 2, 3]]> : tensor<1x3xi32>
// input: dense<0> : tensor<i32>
// input: dense<1> : tensor<i32>
// expect: dense<[[1, 1, 2]]> : tensor<1x3xi32>
// observed: dense<1> : tensor<1x3xi32>
// why: A slice that is put back one place further on is copied in place, over what it has yet to read.
module {
  func.func @main(%arg0: tensor<1x3xi32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<1x3xi32> {
    %0 = stablehlo.slice %arg0 [0:1, 0:2] : (tensor<1x3xi32>) -> tensor<1x2xi32>
    %1 = stablehlo.dynamic_update_slice %arg0, %0, %arg1, %arg2 : (tensor<1x3xi32>, tensor<1x2xi32>, tensor<i32>, tensor<i32>) -> tensor<1x3xi32>
    return %1 : tensor<1x3xi32>
  }
}
