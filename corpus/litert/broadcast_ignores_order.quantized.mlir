// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<[[[1, 2], [3, 4]]]> : tensor<1x2x2xi8>
// expect: dense<[[[1], [2]], [[3], [4]]]> : tensor<2x2x1xi8>
// observed: dense<[[[1], [3]], [[2], [4]]]> : tensor<2x2x1xi8>
// why: The converter makes a reshape of a broadcast whose dimensions are not in order.
module {
  func.func @main(%arg0: tensor<1x2x2x!quant.uniform<i8:f32, 0.01995806209743023:-26>>) -> tensor<2x2x1x!quant.uniform<i8:f32, 0.01995806209743023:-26>> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [2, 0, 1] : (tensor<1x2x2x!quant.uniform<i8:f32, 0.01995806209743023:-26>>) -> tensor<2x2x1x!quant.uniform<i8:f32, 0.01995806209743023:-26>>
    return %0 : tensor<2x2x1x!quant.uniform<i8:f32, 0.01995806209743023:-26>>
  }
}
