// target: xla
// versions: reproduces on jaxlib 0.12.2
// verdict: miscompile
// input: dense<[0.0, 0.0, 0.0, 2.938736e-39]> : tensor<4xf32>
// expect: dense<[0.0, 0.0, 0.0, 1.4323644e-13]> : tensor<4xf32>
// observed: dense<[0.0, 0.0, 0.0, -5.5951735e-16]> : tensor<4xf32>
// why: The cube root of a positive subnormal is negative.
module {
  func.func @main(%arg0: tensor<4xf32>) -> tensor<4xf32> {
    %0 = stablehlo.cbrt %arg0 : tensor<4xf32>
    return %0 : tensor<4xf32>
  }
}
