// target: xla:devices=4
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<2xi32>
// input: dense<0> : tensor<2xui32>
// input: dense<0> : tensor<2x2xi32>
// input: dense<0> : tensor<2x1xi32>
// input: dense<0> : tensor<2x1xui32>
// why: The partitioner crashes on a scatter into two operands whose updates are split.
module attributes {mhlo.num_partitions = 2 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["y"=2]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<2xi32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>}, %arg1: tensor<2xui32>, %arg2: tensor<2x2xi32>, %arg3: tensor<2x1xi32>, %arg4: tensor<2x1xui32>) -> tensor<2x1xui32> {
    %0:2 = "stablehlo.scatter"(%arg3, %arg4, %arg2, %arg0, %arg1) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0, 1], scatter_dims_to_operand_dims = [0, 1], index_vector_dim = 0>}> ({
    ^bb0(%arg5: tensor<i32>, %arg6: tensor<ui32>, %arg7: tensor<i32>, %arg8: tensor<ui32>):
      stablehlo.return %arg7, %arg8 : tensor<i32>, tensor<ui32>
    }) : (tensor<2x1xi32>, tensor<2x1xui32>, tensor<2x2xi32>, tensor<2xi32>, tensor<2xui32>) -> (tensor<2x1xi32>, tensor<2x1xui32>)
    return %0#1 : tensor<2x1xui32>
  }
}
