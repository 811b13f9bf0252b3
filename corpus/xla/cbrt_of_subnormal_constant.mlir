// target: xla
// versions: reproduces on jaxlib 0.10.2; not on jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// expect: dense<[[0.0, 0.0], [0.0, 0.0], [0.0, 1.804666e-13]]> : tensor<3x2xf32>
// observed: dense<[[0.0, 0.0], [0.0, 0.0], [0.0, -5.5951735e-16]]> : tensor<3x2xf32>
// why: The constant folder gives a negative cube root for a positive subnormal.
// report: https://github.com/jax-ml/jax/issues/37761
module {
  func.func @main() -> tensor<3x2xf32> {
    %0 = stablehlo.constant dense<[[0.000000e+00, 0.000000e+00], [0.000000e+00, 0.000000e+00], [0.000000e+00, 5.877472e-39]]> : tensor<3x2xf32>
    %1 = stablehlo.cbrt %0 : tensor<3x2xf32>
    return %1 : tensor<3x2xf32>
  }
}
