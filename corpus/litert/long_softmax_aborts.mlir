// target: litert
// options: reference
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: crash
// input: dense<0> : tensor<576xi8>
// why: The reference kernel of an 8-bit softmax aborts on a row of 576 equal values.
module {
  func.func @main(%arg0: tensor<576x!quant.uniform<i8:f32, 0.004053757060319185:-128>>) -> tensor<576x!quant.uniform<i8:f32, 3.906250e-03:-128>> {
    %0 = "tfl.softmax"(%arg0) : (tensor<576x!quant.uniform<i8:f32, 0.004053757060319185:-128>>) -> tensor<576x!quant.uniform<i8:f32, 3.906250e-03:-128>>
    return %0 : tensor<576x!quant.uniform<i8:f32, 3.906250e-03:-128>>
  }
}
