// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<0> : tensor<i8>
// input: dense<0> : tensor<i8>
// expect: dense<false> : tensor<i1>
// observed: dense<true> : tensor<i1>
// why: The comparison is wrong when a scale is more than 1.
module {
  func.func @main(%arg0: tensor<!quant.uniform<i8:f32, 4.000000e+00:-43>>, %arg1: tensor<!quant.uniform<i8:f32, 0.486431360244751:-128>>) -> tensor<i1> {
    %0 = tfl.less(%arg0, %arg1) : (tensor<!quant.uniform<i8:f32, 4.000000e+00:-43>>, tensor<!quant.uniform<i8:f32, 0.486431360244751:-128>>) -> tensor<i1>
    return %0 : tensor<i1>
  }
}
