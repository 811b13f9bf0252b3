// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; not on jaxlib 0.12.2
// verdict: miscompile
// input: dense<0> : tensor<3x1xi32>
// input: dense<0> : tensor<2x1xi32>
// input: dense<0> : tensor<2x1xi32>
// input: dense<1> : tensor<i32>
// expect: dense<[[1], [0]]> : tensor<2x1xi32>
// observed: dense<[[2], [0]]> : tensor<2x1xi32>
// why: Where the mesh does not divide the updates, the padding of the last tile is scattered too.
// report: none found
module attributes {mhlo.num_partitions = 2 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["y"=2]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<3x1xi32>, %arg1: tensor<2x1xi32>, %arg2: tensor<2x1xi32>, %arg3: tensor<i32>) -> tensor<2x1xi32> {
    %0 = stablehlo.pad %arg1, %arg3, low = [0, 0], high = [1, 0], interior = [0, 0] : (tensor<2x1xi32>, tensor<i32>) -> tensor<3x1xi32>
    %1 = "sdy.sharding_constraint"(%0) <{sharding = #sdy.sharding<@mesh, [{"y"}, {}]>}> : (tensor<3x1xi32>) -> tensor<3x1xi32>
    %2 = "stablehlo.scatter"(%arg2, %arg0, %1) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
    ^bb0(%arg4: tensor<i32>, %arg5: tensor<i32>):
      %3 = stablehlo.add %arg4, %arg5 : tensor<i32>
      stablehlo.return %3 : tensor<i32>
    }) : (tensor<2x1xi32>, tensor<3x1xi32>, tensor<3x1xi32>) -> tensor<2x1xi32>
    return %2 : tensor<2x1xi32>
  }
}
