// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<2x1xi32>
// input: dense<0> : tensor<2x1xi2>
// input: dense<0> : tensor<i2>
// input: dense<0> : tensor<i32>
// why: A reduce of an i2 and an i32 operand fails a check on their layouts.
// report: none found
module {
  func.func @main(%arg0: tensor<2x1xi32>, %arg1: tensor<2x1xi2>, %arg2: tensor<i2>, %arg3: tensor<i32>) -> tensor<1xi32> {
    %0:2 = stablehlo.reduce(%arg1 init: %arg2), (%arg0 init: %arg3) across dimensions = [0] : (tensor<2x1xi2>, tensor<2x1xi32>, tensor<i2>, tensor<i32>) -> (tensor<1xi2>, tensor<1xi32>)
     reducer(%arg4: tensor<i2>, %arg6: tensor<i2>) (%arg5: tensor<i32>, %arg7: tensor<i32>) {
      %1 = stablehlo.compare GT, %arg4, %arg6 : (tensor<i2>, tensor<i2>) -> tensor<i1>
      %2 = stablehlo.constant dense<0> : tensor<i2>
      %3 = stablehlo.select %1, %arg5, %arg7 : tensor<i1>, tensor<i32>
      stablehlo.return %2, %3 : tensor<i2>, tensor<i32>
    }
    return %0#1 : tensor<1xi32>
  }
}
