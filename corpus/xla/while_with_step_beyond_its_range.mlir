// target: xla
// versions: reproduces on jaxlib 0.10.2; not on jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<0> : tensor<1x1x1xi32>
// input: dense<1> : tensor<1x1x1xi32>
// expect: dense<1> : tensor<1x1x1xi32>
// observed: dense<0> : tensor<1x1x1xi32>
// why: A loop whose step is larger than its range is taken never to run.
// report: https://github.com/tensorflow/tensorflow/issues/123067
module {
  func.func @main(%arg0: tensor<1x1x1xi32>, %arg1: tensor<1x1x1xi32>) -> tensor<1x1x1xi32> {
    %0 = stablehlo.constant dense<0> : tensor<i32>
    %1:2 = stablehlo.while(%arg2 = %0, %arg3 = %arg0) : tensor<i32>, tensor<1x1x1xi32>
    cond {
      %2 = stablehlo.constant dense<1> : tensor<i32>
      %3 = stablehlo.compare LT, %arg2, %2 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %3 : tensor<i1>
    } do {
      %4 = stablehlo.constant dense<2> : tensor<i32>
      %5 = stablehlo.add %arg2, %4 : tensor<i32>
      stablehlo.return %5, %arg1 : tensor<i32>, tensor<1x1x1xi32>
    }
    return %1#1 : tensor<1x1x1xi32>
  }
}
