// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: crash
// input: dense<0> : tensor<i8>
// input: dense<0> : tensor<i8>
// why: The converter crashes on an add of a broadcast quantised scalar.
module {
  func.func @main(%arg0: tensor<!quant.uniform<i8:f32, 0.01155046746134758:109>>, %arg1: tensor<!quant.uniform<i8:f32, 0.008572544902563095:-128>>) -> tensor<!quant.uniform<i8:f32, 0.0031881374306976795:103>> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [] : (tensor<!quant.uniform<i8:f32, 0.01155046746134758:109>>) -> tensor<!quant.uniform<i8:f32, 0.01155046746134758:109>>
    %1 = stablehlo.add %0, %arg1 : (tensor<!quant.uniform<i8:f32, 0.01155046746134758:109>>, tensor<!quant.uniform<i8:f32, 0.008572544902563095:-128>>) -> tensor<!quant.uniform<i8:f32, 0.0031881374306976795:103>>
    return %1 : tensor<!quant.uniform<i8:f32, 0.0031881374306976795:103>>
  }
}
