// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// expect: dense<2> : tensor<1x1xi32>
// observed: dense<1> : tensor<1x1xi32>
// why: The constant folder reads a ui64 index as negative, and clamps it to the wrong end.
// like: https://github.com/openxla/xla/issues/48717
module {
  func.func @main() -> tensor<1x1xi32> {
    %0 = stablehlo.constant dense<[[1, 2]]> : tensor<1x2xi32>
    %1 = stablehlo.constant dense<18446744073709551615> : tensor<1xui64>
    %2 = "stablehlo.gather"(%0, %1) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1>}> : (tensor<1x2xi32>, tensor<1xui64>) -> tensor<1x1xi32>
    return %2 : tensor<1x1xi32>
  }
}
