// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; not on jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<1xui32>
// input: dense<0> : tensor<1x1xui32>
// input: dense<0> : tensor<1x1xui32>
// why: The partitioner aborts on unsigned indices that are split unevenly.
// report: none found
module attributes {mhlo.num_partitions = 2 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<1xui32>, %arg1: tensor<1x1xui32>, %arg2: tensor<1x1xui32>) -> tensor<1x1xui32> {
    %0 = "sdy.sharding_constraint"(%arg0) <{sharding = #sdy.sharding<@mesh, [{"x"}]>}> : (tensor<1xui32>) -> tensor<1xui32>
    %1 = "stablehlo.scatter"(%arg1, %0, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
    ^bb0(%arg3: tensor<ui32>, %arg4: tensor<ui32>):
      stablehlo.return %arg4 : tensor<ui32>
    }) : (tensor<1x1xui32>, tensor<1xui32>, tensor<1x1xui32>) -> tensor<1x1xui32>
    return %1 : tensor<1x1xui32>
  }
}
