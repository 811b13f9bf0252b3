// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<1> : tensor<1x1x1x1xi8>
// input: dense<-83> : tensor<1x1x1x1xi8>
// input: dense<0> : tensor<1xi32>
// expect: dense<-128> : tensor<1x1x1x1xi8>
// observed: dense<110> : tensor<1x1x1x1xi8>
// why: The rescaled sum overflows, so a result that should saturate at the bottom lands at the top.
module {
  func.func @main(%arg0: tensor<1x1x1x1x!quant.uniform<i8:f32, 3786613.75>>, %arg1: tensor<1x1x1x1x!quant.uniform<i8<-127:127>:f32, 0.048430707305669785>>, %arg2: tensor<1x!quant.uniform<i32:f32, 183388.375>>) -> tensor<1x1x1x1x!quant.uniform<i8:f32, 0.008426385000348091:-9>> {
    %0 = "tfl.conv_2d"(%arg0, %arg1, %arg2) <{fused_activation_function = "RELU_N1_TO_1", padding = "SAME", stride_h = 2 : i32, stride_w = 1 : i32}> : (tensor<1x1x1x1x!quant.uniform<i8:f32, 3786613.75>>, tensor<1x1x1x1x!quant.uniform<i8<-127:127>:f32, 0.048430707305669785>>, tensor<1x!quant.uniform<i32:f32, 183388.375>>) -> tensor<1x1x1x1x!quant.uniform<i8:f32, 0.008426385000348091:-9>>
    return %0 : tensor<1x1x1x1x!quant.uniform<i8:f32, 0.008426385000348091:-9>>
  }
}
