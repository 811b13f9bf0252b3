// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; not on jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<1x4xi32>
// input: dense<0> : tensor<i32>
// why: A window of one element is replaced by an op of another shape.
// report: https://github.com/openxla/xla/issues/48719
module {
  func.func @main(%arg0: tensor<1x4xi32>, %arg1: tensor<i32>) -> tensor<1x1xi32> {
    %0 = "stablehlo.reduce_window"(%arg0, %arg1) <{padding = dense<[[0, 0], [-2, -1]]> : tensor<2x2xi64>, window_dimensions = array<i64: 1, 1>}> ({
    ^bb0(%arg2: tensor<i32>, %arg3: tensor<i32>):
      %1 = stablehlo.add %arg2, %arg3 : tensor<i32>
      stablehlo.return %1 : tensor<i32>
    }) : (tensor<1x4xi32>, tensor<i32>) -> tensor<1x1xi32>
    return %0 : tensor<1x1xi32>
  }
}
