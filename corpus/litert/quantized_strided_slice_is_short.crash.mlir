// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: crash
// input: dense<1> : tensor<2x2xi8>
// why: The converter rounds the length of a quantised slice with a stride down, and a kernel crashes on what is left.
module {
  func.func @main(%arg0: tensor<2x2x!quant.uniform<i8:f32, 0.01354293990880251:-12>>) -> tensor<2x1xf32> {
    %0 = stablehlo.slice %arg0 [0:2, 1:2:3] : (tensor<2x2x!quant.uniform<i8:f32, 0.01354293990880251:-12>>) -> tensor<2x1x!quant.uniform<i8:f32, 0.01354293990880251:-12>>
    %1 = stablehlo.uniform_dequantize %0 : (tensor<2x1x!quant.uniform<i8:f32, 0.01354293990880251:-12>>) -> tensor<2x1xf32>
    %2 = stablehlo.reverse %1, dims = [0] : tensor<2x1xf32>
    return %2 : tensor<2x1xf32>
  }
}
