// target: xla
// versions: reproduces on jaxlib 0.10.2; not on jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<1> : tensor<i32>
// input: dense<0> : tensor<i32>
// expect: dense<1> : tensor<i32>
// observed: dense<0> : tensor<i32>
// why: A loop with an inclusive bound that never runs is given one trip.
// report: https://github.com/openxla/xla/pull/48454
module {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<i32>) -> tensor<i32> {
    %0 = stablehlo.constant dense<4> : tensor<i32>
    %1:2 = stablehlo.while(%arg2 = %arg0, %arg3 = %0) : tensor<i32>, tensor<i32>
    cond {
      %2 = stablehlo.constant dense<1> : tensor<i32>
      %3 = stablehlo.compare LE, %arg3, %2 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %3 : tensor<i1>
    } do {
      %4 = stablehlo.add %arg3, %0 : tensor<i32>
      stablehlo.return %arg1, %4 : tensor<i32>, tensor<i32>
    }
    return %1#0 : tensor<i32>
  }
}
