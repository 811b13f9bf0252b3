// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<[[[[0, 29248]]]]> : tensor<1x1x1x2xi16>
// input: dense<0> : tensor<2xi64>
// expect: dense<[[[[0, -596]]]]> : tensor<1x1x1x2xi16>
// observed: dense<0> : tensor<1x1x1x2xi16>
// why: With 16-bit activations and 4-bit weights, the second channel comes out as zero.
module {
  func.func @main(%arg0: tensor<1x1x1x2x!quant.uniform<i16:f32, 6.838100671302527e-05>>, %arg1: tensor<2xi64>) -> tensor<1x1x1x2x!quant.uniform<i16:f32, 3.906250e-03>> {
    %0 = "tfl.pseudo_qconst"() <{qtype = tensor<1x1x1x2x!quant.uniform<i4<-7:7>:f32, 0.3882686495780945>>, value = dense<[[[[2, -3]]]]> : tensor<1x1x1x2xi4>}> : () -> tensor<1x1x1x2x!quant.uniform<i4<-7:7>:f32, 0.3882686495780945>>
    %1 = "tfl.depthwise_conv_2d"(%arg0, %0, %arg1) <{fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x1x1x2x!quant.uniform<i16:f32, 6.838100671302527e-05>>, tensor<1x1x1x2x!quant.uniform<i4<-7:7>:f32, 0.3882686495780945>>, tensor<2xi64>) -> tensor<1x1x1x2x!quant.uniform<i16:f32, 3.906250e-03>>
    return %1 : tensor<1x1x1x2x!quant.uniform<i16:f32, 3.906250e-03>>
  }
}
