// target: xla
// versions: reproduces on jaxlib 0.10.2; not on jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: crash
// why: Dividing the constant 0 by itself raises SIGFPE.
// like: https://github.com/openxla/stablehlo/pull/2971
module {
  func.func @main() -> (tensor<i32>, tensor<i32>) {
    %0 = stablehlo.constant dense<0> : tensor<i32>
    %1 = stablehlo.divide %0, %0 : tensor<i32>
    return %1, %0 : tensor<i32>, tensor<i32>
  }
}
