// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<0> : tensor<i8>
// expect: dense<-128> : tensor<1xi8>
// observed: dense<-128> : tensor<i8>
// why: XNNPACK gives a sum of a scalar and a vector of one element the scalar's shape.
module {
  func.func @main(%arg0: tensor<!quant.uniform<i8:f32, 7.812500e-03>>) -> tensor<1x!quant.uniform<i8:f32, 0.0012140485923737288:-128>> {
    %0 = "tfl.pseudo_qconst"() <{qtype = tensor<1x!quant.uniform<i8:f32, 0.01166552770882845:-128>>, value = dense<114> : tensor<1xi8>}> : () -> tensor<1x!quant.uniform<i8:f32, 0.01166552770882845:-128>>
    %1 = tfl.sub(%arg0, %0) <{fused_activation_function = "RELU"}> : (tensor<!quant.uniform<i8:f32, 7.812500e-03>>, tensor<1x!quant.uniform<i8:f32, 0.01166552770882845:-128>>) -> tensor<1x!quant.uniform<i8:f32, 0.0012140485923737288:-128>>
    return %1 : tensor<1x!quant.uniform<i8:f32, 0.0012140485923737288:-128>>
  }
}
