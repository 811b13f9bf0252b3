// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: crash
// input: dense<false> : tensor<i1>
// input: dense<false> : tensor<i1>
// why: A loop that counts a ui64 down ends the compilation with a bad optional access.
// report: none found
module {
  func.func @main(%arg0: tensor<i1>, %arg1: tensor<i1>) -> tensor<i1> {
    %0 = stablehlo.constant dense<3> : tensor<ui64>
    %1:2 = stablehlo.while(%arg2 = %0, %arg3 = %arg0) : tensor<ui64>, tensor<i1>
    cond {
      %2 = stablehlo.constant dense<0> : tensor<ui64>
      %3 = stablehlo.compare GT, %arg2, %2 : (tensor<ui64>, tensor<ui64>) -> tensor<i1>
      stablehlo.return %3 : tensor<i1>
    } do {
      %4 = stablehlo.constant dense<1> : tensor<ui64>
      %5 = stablehlo.subtract %arg2, %4 : tensor<ui64>
      stablehlo.return %5, %arg1 : tensor<ui64>, tensor<i1>
    }
    return %1#1 : tensor<i1>
  }
}
