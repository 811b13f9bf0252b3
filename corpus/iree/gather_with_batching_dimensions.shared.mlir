// target: iree
// versions: reproduces on IREE 3.13.0
// verdict: crash
// flaky: yes
// input: dense<0> : tensor<1x1x1x1xi32>
// input: dense<0> : tensor<3x1x1xi32>
// input: dense<0> : tensor<1x1x1x1xi32>
// why: The conversion of a gather with batching dimensions crashes the compiler.
module {
  func.func @main(%arg0: tensor<1x1x1x1xi32>, %arg1: tensor<3x1x1xi32>, %arg2: tensor<1x1x1x1xi32>) -> (tensor<1x1x1x1xi32>, tensor<1x1x1xi32>) {
    %0 = stablehlo.abs %arg2 : tensor<1x1x1x1xi32>
    %1 = stablehlo.subtract %0, %arg0 : tensor<1x1x1x1xi32>
    %2 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [2, 3], operand_batching_dims = [0], start_indices_batching_dims = [1], start_index_map = [2, 3, 1], index_vector_dim = 0>, slice_sizes = array<i64: 0, 1, 0, 0>}> : (tensor<1x1x1x1xi32>, tensor<3x1x1xi32>) -> tensor<1x1x1xi32>
    return %1, %2 : tensor<1x1x1x1xi32>, tensor<1x1x1xi32>
  }
}
