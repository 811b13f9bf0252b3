// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: crash
// why: Converting a complex constant to an integer crashes the compiler.
// report: none found
module {
  func.func @main() -> tensor<i32> {
    %0 = stablehlo.constant dense<(0.000000e+00, 0.000000e+00)> : tensor<complex<f32>>
    %1 = stablehlo.convert %0 : (tensor<complex<f32>>) -> tensor<i32>
    return %1 : tensor<i32>
  }
}
