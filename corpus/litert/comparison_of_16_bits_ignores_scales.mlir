// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<32767> : tensor<i16>
// input: dense<31893> : tensor<i16>
// expect: dense<true> : tensor<i1>
// observed: dense<false> : tensor<i1>
// why: The stored integers are compared as they are.
module {
  func.func @main(%arg0: tensor<!quant.uniform<i16:f32, 8.42539593577385e-05>>, %arg1: tensor<!quant.uniform<i16:f32, 0.00018812523921951652>>) -> tensor<i1> {
    %0 = tfl.greater(%arg1, %arg0) : (tensor<!quant.uniform<i16:f32, 0.00018812523921951652>>, tensor<!quant.uniform<i16:f32, 8.42539593577385e-05>>) -> tensor<i1>
    return %0 : tensor<i1>
  }
}
