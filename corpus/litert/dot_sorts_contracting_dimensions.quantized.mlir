// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<[[-1, 2], [-3, 4]]> : tensor<2x2xi8>
// input: dense<[[[0, 0], [0, 51]], [[0, 0], [0, 0]]]> : tensor<2x2x2xi8>
// expect: dense<[-128, -99]> : tensor<2xi8>
// observed: dense<[-128, -97]> : tensor<2xi8>
// why: The converter pairs the contracting dimensions wrongly when they are not in order.
module {
  func.func @main(%arg0: tensor<2x2x!quant.uniform<i8:f32, 0.004692766349762678:-128>>, %arg1: tensor<2x2x2x!quant.uniform<i8<-127:127>:f32, 3.125000e-02>>) -> tensor<2x!quant.uniform<i8:f32, 0.03188161179423332:-128>> {
    %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1, 0] x [0, 1] : (tensor<2x2x!quant.uniform<i8:f32, 0.004692766349762678:-128>>, tensor<2x2x2x!quant.uniform<i8<-127:127>:f32, 3.125000e-02>>) -> tensor<2x!quant.uniform<i8:f32, 0.03188161179423332:-128>>
    return %0 : tensor<2x!quant.uniform<i8:f32, 0.03188161179423332:-128>>
  }
}
