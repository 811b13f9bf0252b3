// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<8.855893e+37> : tensor<f32>
// expect: dense<9.410576e+18> : tensor<f32>
// observed: dense<1.4116347e+19> : tensor<f32>
// why: XNNPACK's square root of a number near the largest is half as large again.
module {
  func.func @main(%arg0: tensor<f32>) -> tensor<f32> {
    %0 = "tfl.sqrt"(%arg0) : (tensor<f32>) -> tensor<f32>
    return %0 : tensor<f32>
  }
}
