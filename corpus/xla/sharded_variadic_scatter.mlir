// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<1xi32>
// input: dense<0> : tensor<1x2x1x1xi32>
// input: dense<0.0> : tensor<1x2x1x1xf32>
// input: dense<0> : tensor<1x2x1xi32>
// input: dense<0.0> : tensor<1x2x1xf32>
// why: The partitioner aborts on a scatter into two operands.
// report: none found
module attributes {mhlo.num_partitions = 2 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["y"=2]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<1xi32>, %arg1: tensor<1x2x1x1xi32>, %arg2: tensor<1x2x1x1xf32>, %arg3: tensor<1x2x1xi32>, %arg4: tensor<1x2x1xf32>) -> (tensor<1x2x1x1xi32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"y"}, {}, {}]>}) {
    %0:2 = "stablehlo.scatter"(%arg2, %arg1, %arg0, %arg4, %arg3) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0, 1, 2], inserted_window_dims = [3], scatter_dims_to_operand_dims = [3], index_vector_dim = 0>}> ({
    ^bb0(%arg5: tensor<f32>, %arg6: tensor<i32>, %arg7: tensor<f32>, %arg8: tensor<i32>):
      stablehlo.return %arg7, %arg8 : tensor<f32>, tensor<i32>
    }) : (tensor<1x2x1x1xf32>, tensor<1x2x1x1xi32>, tensor<1xi32>, tensor<1x2x1xf32>, tensor<1x2x1xi32>) -> (tensor<1x2x1x1xf32>, tensor<1x2x1x1xi32>)
    return %0#1 : tensor<1x2x1x1xi32>
  }
}
