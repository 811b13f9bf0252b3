// target: litert
// options: xnnpack,optimize
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: timeout
// why: The converter does not finish on two adds of a constant to its own tile.
module {
  func.func @main() -> tensor<1x1xi32> {
    %0 = "tfl.pseudo_const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
    %1 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
    %2 = "tfl.tile"(%1, %0) : (tensor<1x1xi32>, tensor<2xi32>) -> tensor<1x1xi32>
    %3 = tfl.add %2, %1 {fused_activation_function = "NONE"} : tensor<1x1xi32>
    %4 = tfl.add %3, %1 {fused_activation_function = "NONE"} : tensor<1x1xi32>
    return %4 : tensor<1x1xi32>
  }
}
