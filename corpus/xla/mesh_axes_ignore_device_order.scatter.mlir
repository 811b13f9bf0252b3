// target: xla:devices=4
// versions: reproduces on jaxlib 0.12.0.1, jaxlib 0.12.2; not on jaxlib 0.10.2
// verdict: miscompile
// input: dense<1> : tensor<1xi32>
// input: dense<0> : tensor<2x1xi32>
// input: dense<0> : tensor<2x1xi32>
// expect: dense<1> : tensor<1xi32>
// observed: dense<0> : tensor<1xi32>
// why: Groups that are given by a mesh's axes ignore its order of devices. The partitioner writes such groups itself.
module attributes {mhlo.num_partitions = 4 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2, "y"=2], device_ids=[0, 3, 2, 1]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<1xi32>, %arg1: tensor<2x1xi32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}, %arg2: tensor<2x1xi32>) -> tensor<1xi32> {
    %0 = "sdy.sharding_constraint"(%arg0) <{sharding = #sdy.sharding<@mesh, [{"x"}]>}> : (tensor<1xi32>) -> tensor<1xi32>
    %1 = "stablehlo.scatter"(%0, %arg1, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
    ^bb0(%arg3: tensor<i32>, %arg4: tensor<i32>):
      %2 = stablehlo.add %arg3, %arg4 : tensor<i32>
      stablehlo.return %2 : tensor<i32>
    }) : (tensor<1xi32>, tensor<2x1xi32>, tensor<2x1xi32>) -> tensor<1xi32>
    return %1 : tensor<1xi32>
  }
}
