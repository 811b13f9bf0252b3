// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; not on jaxlib 0.12.2
// verdict: miscompile
// flaky: yes
// input: dense<0.0> : tensor<f32>
// input: dense<0> : tensor<i32>
// expect: dense<0xFFC00000> : tensor<f32>
// expect: dense<0> : tensor<i32>
// observed: dense<-2.8863839e-36> : tensor<f32>
// observed: dense<0> : tensor<i32>
// why: Fused with a sum that has a constant NaN, exp gives a number.
// report: none found
module {
  func.func @main(%arg0: tensor<f32>, %arg1: tensor<i32>) -> (tensor<f32>, tensor<i32>) {
    %0 = stablehlo.constant dense<0xFFC00000> : tensor<f32>
    %1 = stablehlo.add %0, %arg0 : tensor<f32>
    %2 = stablehlo.exponential %1 : tensor<f32>
    %3 = stablehlo.constant dense<0> : tensor<2xi32>
    %4 = stablehlo.reduce(%3 init: %arg1) across dimensions = [0] : (tensor<2xi32>, tensor<i32>) -> tensor<i32>
     reducer(%arg2: tensor<i32>, %arg3: tensor<i32>) {
      stablehlo.return %arg3 : tensor<i32>
    }
    return %2, %4 : tensor<f32>, tensor<i32>
  }
}
