// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<0> : tensor<i8>
// expect: dense<-110> : tensor<1xi8>
// observed: dense<-110> : tensor<i8>
// why: XNNPACK gives a sum of a scalar and a vector of one element the scalar's shape.
module {
  func.func @main(%arg0: tensor<!quant.uniform<i8:f32, 0.002084135776385665:-128>>) -> tensor<1x!quant.uniform<i8:f32, 0.007906698621809483:-128>> {
    %0 = "tfl.pseudo_qconst"() <{qtype = tensor<1x!quant.uniform<i8:f32, 0.002084135776385665:-128>>, value = dense<127> : tensor<1xi8>}> : () -> tensor<1x!quant.uniform<i8:f32, 0.002084135776385665:-128>>
    %1 = tfl.mul(%arg0, %0) <{fused_activation_function = "RELU6"}> : (tensor<!quant.uniform<i8:f32, 0.002084135776385665:-128>>, tensor<1x!quant.uniform<i8:f32, 0.002084135776385665:-128>>) -> tensor<1x!quant.uniform<i8:f32, 0.007906698621809483:-128>>
    return %1 : tensor<1x!quant.uniform<i8:f32, 0.007906698621809483:-128>>
  }
}
