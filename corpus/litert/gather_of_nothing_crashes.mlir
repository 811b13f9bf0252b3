// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: crash
// input: dense<0> : tensor<i32>
// input: dense<0> : tensor<1x1x1xi32>
// flaky: yes
// why: A gather whose collapsed dimensions have a slice size of 0 crashes.
module {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<1x1x1xi32>) -> tensor<1xi32> {
    %0 = "stablehlo.gather"(%arg1, %arg0) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [1, 2], start_index_map = [1], index_vector_dim = 0>, slice_sizes = array<i64: 1, 0, 0>}> : (tensor<1x1x1xi32>, tensor<i32>) -> tensor<1xi32>
    return %0 : tensor<1xi32>
  }
}
