// target: xla
// versions: reproduces on jaxlib 0.10.2; not on jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<0> : tensor<i32>
// input: dense<4> : tensor<i32>
// input: dense<[1, 2, 3]> : tensor<3xi32>
// expect: dense<2> : tensor<1xi32>
// observed: dense<3> : tensor<1xi32>
// why: The two slices are merged, and the second is no longer clamped to the first.
// report: https://github.com/openxla/xla/issues/49121
module {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<i32>, %arg2: tensor<3xi32>) -> tensor<1xi32> {
    %0 = stablehlo.dynamic_slice %arg2, %arg0, sizes = [2] : (tensor<3xi32>, tensor<i32>) -> tensor<2xi32>
    %1 = stablehlo.dynamic_slice %0, %arg1, sizes = [1] : (tensor<2xi32>, tensor<i32>) -> tensor<1xi32>
    return %1 : tensor<1xi32>
  }
}
