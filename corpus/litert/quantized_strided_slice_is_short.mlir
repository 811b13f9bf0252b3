// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<0> : tensor<1x2xi8>
// expect: dense<0> : tensor<1x1xi8>
// observed: dense<> : tensor<1x0xi8>
// why: The converter rounds the length of a quantised slice with a stride down.
module {
  func.func @main(%arg0: tensor<1x2x!quant.uniform<i8:f32, 0.001471475581638515:-128>>) -> tensor<1x1x!quant.uniform<i8:f32, 0.001471475581638515:-128>> {
    %0 = stablehlo.slice %arg0 [0:1, 1:2:2] : (tensor<1x2x!quant.uniform<i8:f32, 0.001471475581638515:-128>>) -> tensor<1x1x!quant.uniform<i8:f32, 0.001471475581638515:-128>>
    return %0 : tensor<1x1x!quant.uniform<i8:f32, 0.001471475581638515:-128>>
  }
}
