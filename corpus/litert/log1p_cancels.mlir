// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.43752098, 0.12666816, 0.0, 0.0, 0.0]> : tensor<20xf32>
// expect: dense<[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.36292008, 0.119264744, 0.0, 0.0, 0.0]> : tensor<20xf32>
// observed: dense<[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.3629201, 0.11926489, 0.0, 0.0, 0.0]> : tensor<20xf32>
// why: The converter expands it to log(1 + x), which loses the digits that the op is there to keep.
module {
  func.func @main(%arg0: tensor<20xf32>) -> tensor<20xf32> {
    %0 = stablehlo.log_plus_one %arg0 : tensor<20xf32>
    return %0 : tensor<20xf32>
  }
}
