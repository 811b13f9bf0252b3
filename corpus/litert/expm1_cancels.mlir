// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<[[[0.0, 0.0], [0.0, 0.0], [0.0, 0.0]], [[0.0, 0.0], [0.0, 0.0], [0.15275952, 0.005384732]]]> : tensor<2x3x2xf32>
// expect: dense<[[[0.0, 0.0], [0.0, 0.0], [0.0, 0.0]], [[0.0, 0.0], [0.0, 0.0], [0.16504478, 0.0053992555]]]> : tensor<2x3x2xf32>
// observed: dense<[[[0.0, 0.0], [0.0, 0.0], [0.0, 0.0]], [[0.0, 0.0], [0.0, 0.0], [0.16504478, 0.005399227]]]> : tensor<2x3x2xf32>
// why: The converter expands it to exp(x) - 1, which loses the digits that the op is there to keep.
module {
  func.func @main(%arg0: tensor<2x3x2xf32>) -> tensor<2x3x2xf32> {
    %0 = stablehlo.exponential_minus_one %arg0 : tensor<2x3x2xf32>
    return %0 : tensor<2x3x2xf32>
  }
}
