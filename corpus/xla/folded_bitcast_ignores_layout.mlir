// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// expect: dense<[[[[[1, 1]], [[3, 3]]], [[[2, 2]], [[4, 4]]]]]> : tensor<1x2x2x1x2xui8>
// observed: dense<[[[[[1, 3]], [[1, 3]]], [[[2, 4]], [[2, 4]]]]]> : tensor<1x2x2x1x2xui8>
// why: A bitcast_convert of a folded gather reads the constant's bytes in another layout's order.
module {
  func.func @main() -> tensor<1x2x2x1x2xui8> {
    %0 = stablehlo.constant dense<[[[[1, 2]], [[3, 4]]]]> : tensor<1x2x1x2xi8>
    %1 = stablehlo.constant dense<[[[1, 2], [3, 4]]]> : tensor<1x2x2xi32>
    %2 = "stablehlo.gather"(%0, %1) <{dimension_numbers = #stablehlo.gather<offset_dims = [2, 3], operand_batching_dims = [0, 3], start_indices_batching_dims = [0, 1], start_index_map = [1], index_vector_dim = 3>, slice_sizes = array<i64: 1, 2, 1, 1>}> : (tensor<1x2x1x2xi8>, tensor<1x2x2xi32>) -> tensor<1x2x2x1x2xi8>
    %3 = stablehlo.bitcast_convert %2 : (tensor<1x2x2x1x2xi8>) -> tensor<1x2x2x1x2xui8>
    return %3 : tensor<1x2x2x1x2xui8>
  }
}
