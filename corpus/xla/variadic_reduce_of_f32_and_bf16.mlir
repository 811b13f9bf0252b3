// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: crash
// input: dense<0.0> : tensor<1xbf16>
// input: dense<0.0> : tensor<bf16>
// input: dense<0.0> : tensor<1xf32>
// input: dense<0.0> : tensor<f32>
// why: The verifier refuses a reduce whose operands are floats of two widths.
// report: none found
module {
  func.func @main(%arg0: tensor<1xbf16>, %arg1: tensor<bf16>, %arg2: tensor<1xf32>, %arg3: tensor<f32>) -> (tensor<f32>, tensor<bf16>) {
    %0:2 = stablehlo.reduce(%arg2 init: %arg3), (%arg0 init: %arg1) across dimensions = [0] : (tensor<1xf32>, tensor<1xbf16>, tensor<f32>, tensor<bf16>) -> (tensor<f32>, tensor<bf16>)
     reducer(%arg4: tensor<f32>, %arg6: tensor<f32>) (%arg5: tensor<bf16>, %arg7: tensor<bf16>) {
      stablehlo.return %arg6, %arg7 : tensor<f32>, tensor<bf16>
    }
    return %0#0, %0#1 : tensor<f32>, tensor<bf16>
  }
}
