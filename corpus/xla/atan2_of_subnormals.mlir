// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; not on jaxlib 0.12.2
// verdict: miscompile
// input: dense<[0.0, 2.938736e-39, 1.0, 2.0]> : tensor<4xf32>
// expect: dense<[0.0, 0.7853982, 0.7853982, 0.7853982]> : tensor<4xf32>
// observed: dense<[0.0, 0x7FC00000, 0.7853982, 0.7853982]> : tensor<4xf32>
// why: atan2 of two subnormals gives NaN.
// report: none found
module {
  func.func @main(%arg0: tensor<4xf32>) -> tensor<4xf32> {
    %0 = stablehlo.atan2 %arg0, %arg0 : tensor<4xf32>
    return %0 : tensor<4xf32>
  }
}
