// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// flaky: yes
// expect: dense<2> : tensor<1xi32>
// observed: dense<405361040> : tensor<1xi32>
// why: The converter's fold reads outside the constant, where an index must be clamped.
module {
  func.func @main() -> tensor<1xi32> {
    %0 = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
    %1 = stablehlo.constant dense<6> : tensor<1xi32>
    %2 = "stablehlo.gather"(%0, %1) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<2xi32>, tensor<1xi32>) -> tensor<1xi32>
    return %2 : tensor<1xi32>
  }
}
