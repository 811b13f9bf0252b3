// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<0> : tensor<1x1x1xi32>
// input: dense<0> : tensor<1x1x1xi32>
// expect: dense<0> : tensor<ui32>
// observed: dense<16> : tensor<ui32>
// why: A loop that counts an unsigned number down runs only once.
// report: none found
module {
  func.func @main(%arg0: tensor<1x1x1xi32>, %arg1: tensor<1x1x1xi32>) -> tensor<ui32> {
    %0 = stablehlo.constant dense<17> : tensor<ui32>
    %1:2 = stablehlo.while(%arg2 = %0, %arg3 = %arg0) : tensor<ui32>, tensor<1x1x1xi32>
    cond {
      %2 = stablehlo.constant dense<0> : tensor<ui32>
      %3 = stablehlo.compare GT, %arg2, %2 : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
      stablehlo.return %3 : tensor<i1>
    } do {
      %4 = stablehlo.constant dense<1> : tensor<ui32>
      %5 = stablehlo.subtract %arg2, %4 : tensor<ui32>
      stablehlo.return %5, %arg1 : tensor<ui32>, tensor<1x1x1xi32>
    }
    return %1#0 : tensor<ui32>
  }
}
