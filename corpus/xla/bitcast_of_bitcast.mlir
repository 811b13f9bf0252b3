// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; not on jaxlib 0.12.2
// verdict: crash
// input: dense<0.0> : tensor<1x1xf64>
// why: Two bitcasts are merged, although each adds a dimension.
// report: none found
module {
  func.func @main(%arg0: tensor<1x1xf64>) -> tensor<1x1x2x2xbf16> {
    %0 = stablehlo.bitcast_convert %arg0 : (tensor<1x1xf64>) -> tensor<1x1x2xi32>
    %1 = stablehlo.bitcast_convert %0 : (tensor<1x1x2xi32>) -> tensor<1x1x2x2xbf16>
    return %1 : tensor<1x1x2x2xbf16>
  }
}
