// target: xla
// versions: reproduces on jaxlib 0.12.0.1, jaxlib 0.12.2; not on jaxlib 0.10.2
// verdict: miscompile
// input: dense<[0.0, 0.0183]> : tensor<2xbf16>
// input: dense<[0.0, -4.0]> : tensor<2xbf16>
// expect: dense<[4.03, 0.0]> : tensor<2xbf16>
// observed: dense<[4.0, 0.0]> : tensor<2xbf16>
// why: A bf16 operand that is kept in f32 comes back truncated, not rounded.
module {
  func.func @main(%arg0: tensor<2xbf16>, %arg1: tensor<2xbf16>) -> tensor<2xbf16> {
    %0 = stablehlo.subtract %arg0, %arg1 : tensor<2xbf16>
    %1:2 = chlo.top_k(%0, k = 2) : tensor<2xbf16> -> (tensor<2xbf16>, tensor<2xi32>)
    return %1#0 : tensor<2xbf16>
  }
}
