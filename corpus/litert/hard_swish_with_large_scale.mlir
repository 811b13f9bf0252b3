// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<1> : tensor<ui8>
// expect: dense<24> : tensor<ui8>
// observed: dense<12> : tensor<ui8>
// why: Under a large input scale the kernel's multiplier saturates, and the result is halved.
module {
  func.func @main(%arg0: tensor<!quant.uniform<u8:f32, 78344384.0>>) -> tensor<!quant.uniform<u8:f32, 3230991.5>> {
    %0 = "tfl.hard_swish"(%arg0) : (tensor<!quant.uniform<u8:f32, 78344384.0>>) -> tensor<!quant.uniform<u8:f32, 3230991.5>>
    return %0 : tensor<!quant.uniform<u8:f32, 3230991.5>>
  }
}
