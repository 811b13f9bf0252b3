// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<1> : tensor<2xi32>
// input: dense<[-1, -3]> : tensor<2xi32>
// expect: dense<[0, 1]> : tensor<2xi32>
// observed: dense<[0, -2]> : tensor<2xi32>
// why: The converter makes it a floor_mod, whose sign is the divisor's.
module {
  func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
    %0 = stablehlo.remainder %arg0, %arg1 : tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}
