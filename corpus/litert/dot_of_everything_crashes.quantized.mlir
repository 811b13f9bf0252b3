// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: crash
// flaky: yes
// input: dense<0> : tensor<1x1x1x1xi8>
// input: dense<0> : tensor<1x1x1x1xi8>
// why: The converter crashes on a dot that contracts four dimensions out of order.
module {
  func.func @main(%arg0: tensor<1x1x1x1x!quant.uniform<i8:f32, 0.042621444910764694:-71>>, %arg1: tensor<1x1x1x1x!quant.uniform<i8<-127:127>:f32, 0.019749611616134644>>) -> tensor<!quant.uniform<i8:f32, 0.056003835052251816:-128>> {
    %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [0, 2, 1, 3] x [3, 0, 1, 2] : (tensor<1x1x1x1x!quant.uniform<i8:f32, 0.042621444910764694:-71>>, tensor<1x1x1x1x!quant.uniform<i8<-127:127>:f32, 0.019749611616134644>>) -> tensor<!quant.uniform<i8:f32, 0.056003835052251816:-128>>
    return %0 : tensor<!quant.uniform<i8:f32, 0.056003835052251816:-128>>
  }
}
