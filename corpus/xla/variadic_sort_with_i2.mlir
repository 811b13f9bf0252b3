// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<2xi32>
// input: dense<0> : tensor<2xi2>
// why: A sort of an i2 and an i32 operand fails a check on their shapes.
// report: none found
module {
  func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<2xi2>) -> tensor<2xi2> {
    %0:2 = "stablehlo.sort"(%arg1, %arg0) ({
    ^bb0(%arg2: tensor<i2>, %arg3: tensor<i2>, %arg4: tensor<i32>, %arg5: tensor<i32>):
      %1 = stablehlo.constant dense<0> : tensor<i32>
      %2 = stablehlo.compare EQ, %arg4, %1 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %2 : tensor<i1>
    }) : (tensor<2xi2>, tensor<2xi32>) -> (tensor<2xi2>, tensor<2xi32>)
    return %0#0 : tensor<2xi2>
  }
}
