// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<1.0> : tensor<1x1x1x1xf32>
// input: dense<0.0> : tensor<2xf32>
// input: dense<1> : tensor<1x1x1x2xi8>
// expect: dense<0.011705547> : tensor<1x1x1x2xf32>
// observed: dense<[[[[0.011705547, 0.0]]]]> : tensor<1x1x1x2xf32>
// why: With one scale for all the weights, every channel but the first comes out as zero.
module {
  func.func @main(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<2xf32>, %arg2: tensor<1x1x1x2x!quant.uniform<i8<-127:127>:f32, 0.011705546639859676>>) -> tensor<1x1x1x2xf32> {
    %0 = "tfl.depthwise_conv_2d"(%arg0, %arg2, %arg1) <{fused_activation_function = "RELU6", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x1x1x1xf32>, tensor<1x1x1x2x!quant.uniform<i8<-127:127>:f32, 0.011705546639859676>>, tensor<2xf32>) -> tensor<1x1x1x2xf32>
    return %0 : tensor<1x1x1x2xf32>
  }
}
