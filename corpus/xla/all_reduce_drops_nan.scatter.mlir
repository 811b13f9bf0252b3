// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<0> : tensor<1x1xi32>
// input: dense<[[0.0, 0.0, 0.0, 0.0, 0x7FC00000]]> : tensor<1x5xf32>
// input: dense<0.0> : tensor<1x1x1xf32>
// expect: dense<[[0.0, 0.0, 0.0, 0.0, 0x7FC00000]]> : tensor<1x5xf32>
// observed: dense<[[0.0, 0.0, 0.0, 0.0, 0x7F800000]]> : tensor<1x5xf32>
// why: A minimum across devices passes over a NaN.
// report: none found
module attributes {mhlo.num_partitions = 2 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<1x1xi32>, %arg1: tensor<1x5xf32>, %arg2: tensor<1x1x1xf32>) -> tensor<1x5xf32> {
    %0 = "sdy.sharding_constraint"(%arg0) <{sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}> : (tensor<1x1xi32>) -> tensor<1x1xi32>
    %1 = "stablehlo.scatter"(%arg1, %0, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1, 2], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
      %2 = stablehlo.minimum %arg3, %arg4 : tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<1x5xf32>, tensor<1x1xi32>, tensor<1x1x1xf32>) -> tensor<1x5xf32>
    return %1 : tensor<1x5xf32>
  }
}
