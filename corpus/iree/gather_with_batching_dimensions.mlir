// target: iree:default
// versions: reproduces on IREE 3.13.0
// verdict: crash
// input: dense<0> : tensor<1x1x1xi32>
// input: dense<0> : tensor<1x1x1xi32>
// why: The conversion of a gather with batching dimensions crashes the compiler.
module {
  func.func @main(%arg0: tensor<1x1x1xi32>, %arg1: tensor<1x1x1xi32>) -> tensor<1x1x1xi32> {
    %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [0], operand_batching_dims = [2], start_indices_batching_dims = [2], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 0, 1, 0>}> : (tensor<1x1x1xi32>, tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
    return %0 : tensor<1x1x1xi32>
  }
}
