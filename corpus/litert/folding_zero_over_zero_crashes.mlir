// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: crash
// reason: the worker ended with signal 8 (Floating point exception)
// why: The converter dies of folding an integer division by zero, whose result is merely unspecified.
module {
  func.func @main() -> tensor<i32> {
    %0 = stablehlo.constant dense<0> : tensor<i32>
    %1 = stablehlo.divide %0, %0 : tensor<i32>
    return %1 : tensor<i32>
  }
}
