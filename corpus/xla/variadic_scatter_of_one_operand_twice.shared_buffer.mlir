// target: xla
// versions: reproduces on jaxlib 0.12.2
// verdict: miscompile
// input: dense<0> : tensor<1x2xi32>
// input: dense<1> : tensor<1x1xi32>
// input: dense<0> : tensor<2x1xi32>
// input: dense<0> : tensor<1x2xi32>
// expect: dense<0> : tensor<1x1xi32>
// observed: dense<1> : tensor<1x1xi32>
// why: With one operand given twice, an update of the second result lands in the first.
module {
  func.func @main(%arg0: tensor<1x2xi32>, %arg1: tensor<1x1xi32>, %arg2: tensor<2x1xi32>, %arg3: tensor<1x2xi32>) -> tensor<1x1xi32> {
    %0:2 = "stablehlo.scatter"(%arg1, %arg1, %arg2, %arg3, %arg0) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
    ^bb0(%arg4: tensor<i32>, %arg5: tensor<i32>, %arg6: tensor<i32>, %arg7: tensor<i32>):
      stablehlo.return %arg7, %arg5 : tensor<i32>, tensor<i32>
    }) : (tensor<1x1xi32>, tensor<1x1xi32>, tensor<2x1xi32>, tensor<1x2xi32>, tensor<1x2xi32>) -> (tensor<1x1xi32>, tensor<1x1xi32>)
    return %0#0 : tensor<1x1xi32>
  }
}
