// target: xla
// versions: reproduces on jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: crash
// why: The complex operand is an iota, which is evaluated as a constant is.
module {
  func.func @main() -> tensor<1x1x1x1xi32> {
    %0 = stablehlo.iota dim = 3 : tensor<1x1x1x1xcomplex<f32>>
    %1 = stablehlo.convert %0 : (tensor<1x1x1x1xcomplex<f32>>) -> tensor<1x1x1x1xi32>
    return %1 : tensor<1x1x1x1xi32>
  }
}
