// target: xla
// versions: reproduces on jaxlib 0.12.0.1; not on jaxlib 0.10.2, jaxlib 0.12.2
// verdict: miscompile
// input: dense<0.0> : tensor<96x7x7xbf16>
// input: dense<0.0> : tensor<f32>
// expect: dense<0.0> : tensor<7xf32>
// why: A sum in f32 of two ReLUs in bf16 gives garbage when the library fuses them. It makes ResNet-18 in bf16 give NaN.
// origin: When the library fuses two ReLUs in bf16 with their sum in f32, it gives garbage. `diff` found it in ResNet-18, which gives NaN in bf16.
module {
  func.func public @main(%arg0: tensor<96x7x7xbf16>, %arg1: tensor<f32>) -> tensor<7xf32> {
    %0 = call @relu(%arg0) : (tensor<96x7x7xbf16>) -> tensor<96x7x7xbf16>
    %1 = call @relu(%0) : (tensor<96x7x7xbf16>) -> tensor<96x7x7xbf16>
    %2 = stablehlo.convert %1 : (tensor<96x7x7xbf16>) -> tensor<96x7x7xf32>
    %3 = stablehlo.reduce(%2 init: %arg1) applies stablehlo.add across dimensions = [0, 1] : (tensor<96x7x7xf32>, tensor<f32>) -> tensor<7xf32>
    return %3 : tensor<7xf32>
  }
  func.func private @relu(%arg0: tensor<96x7x7xbf16>) -> tensor<96x7x7xbf16> {
    %0 = stablehlo.constant dense<0.000000e+00> : tensor<96x7x7xbf16>
    %1 = stablehlo.maximum %arg0, %0 : tensor<96x7x7xbf16>
    return %1 : tensor<96x7x7xbf16>
  }
}
