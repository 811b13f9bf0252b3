// target: iree:default
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<[5, 7]> : tensor<2xi32>
// input: dense<2> : tensor<1x1xi32>
// expect: dense<7> : tensor<1xi32>
// observed: dense<0> : tensor<1xi32>
// why: A gather that becomes an index_select does not clamp its index, and reads past its operand.
// origin: A reduced case, given plainer data.
func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<1x1xi32>) -> tensor<1xi32> {
  %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<2xi32>, tensor<1x1xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
