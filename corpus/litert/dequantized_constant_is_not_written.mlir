// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// flaky: yes
// input: dense<0> : tensor<1x1x1x1xi8>
// expect: dense<[[[[127]], [[127]], [[127]]], [[[127]], [[127]], [[127]]], [[[0]], [[127]], [[127]]], [[[127]], [[127]], [[127]]]]> : tensor<4x3x1x1xi8>
// expect: dense<3.0154197> : tensor<1x1xf32>
// why: With XNNPACK, a result that is a dequantised constant is never written.
module {
  func.func @main(%arg0: tensor<1x1x1x1x!quant.uniform<i8:f32, 0.0020347998943179846:127>>) -> (tensor<4x3x1x1x!quant.uniform<i8:f32, 0.0020347998943179846:127>>, tensor<1x1xf32>) {
    %0 = "tfl.pseudo_const"() <{value = dense<[[2, 1], [0, 2], [0, 0], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
    %1 = "tfl.pad"(%arg0, %0) : (tensor<1x1x1x1x!quant.uniform<i8:f32, 0.0020347998943179846:127>>, tensor<4x2xi32>) -> tensor<4x3x1x1x!quant.uniform<i8:f32, 0.0020347998943179846:127>>
    %2 = "tfl.pseudo_qconst"() <{qtype = tensor<1x1x!quant.uniform<i8:f32, 0.04370173439383507:-14>>, value = dense<55> : tensor<1x1xi8>}> : () -> tensor<1x1x!quant.uniform<i8:f32, 0.04370173439383507:-14>>
    %3 = "tfl.dequantize"(%2) : (tensor<1x1x!quant.uniform<i8:f32, 0.04370173439383507:-14>>) -> tensor<1x1xf32>
    return %1, %3 : tensor<4x3x1x1x!quant.uniform<i8:f32, 0.0020347998943179846:127>>, tensor<1x1xf32>
  }
}
