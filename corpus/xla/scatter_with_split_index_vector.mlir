// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<2x1x1xi32>
// input: dense<0> : tensor<3xi32>
// input: dense<0> : tensor<1xi32>
// why: The partitioner makes an invalid broadcast where the index vector is split.
// report: none found
module attributes {mhlo.num_partitions = 4 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2, "y"=2]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<2x1x1xi32>, %arg1: tensor<3xi32>, %arg2: tensor<1xi32>) -> (tensor<2x1x1xi32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}, {}]>}) {
    %0 = "sdy.sharding_constraint"(%arg1) <{sharding = #sdy.sharding<@mesh, [{"y"}]>}> : (tensor<3xi32>) -> tensor<3xi32>
    %1 = "stablehlo.scatter"(%arg0, %0, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], inserted_window_dims = [1, 2], scatter_dims_to_operand_dims = [2, 0, 1], index_vector_dim = 0>}> ({
    ^bb0(%arg3: tensor<i32>, %arg4: tensor<i32>):
      stablehlo.return %arg4 : tensor<i32>
    }) : (tensor<2x1x1xi32>, tensor<3xi32>, tensor<1xi32>) -> tensor<2x1x1xi32>
    return %1 : tensor<2x1x1xi32>
  }
}
