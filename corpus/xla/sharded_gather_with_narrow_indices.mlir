// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; not on jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<1xi8>
// input: dense<0> : tensor<1xi32>
// why: The partitioner aborts as it clamps indices of i8 for an operand that is split.
// report: none found
module attributes {mhlo.num_partitions = 2 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<1xi8>, %arg1: tensor<1xi32>) -> tensor<i32> {
    %0 = "sdy.sharding_constraint"(%arg1) <{sharding = #sdy.sharding<@mesh, [{"x"}]>}> : (tensor<1xi32>) -> tensor<1xi32>
    %1 = "stablehlo.gather"(%0, %arg0) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 0>, slice_sizes = array<i64: 1>}> : (tensor<1xi32>, tensor<1xi8>) -> tensor<i32>
    return %1 : tensor<i32>
  }
}
