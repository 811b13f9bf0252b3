// target: xla
// versions: reproduces on jaxlib 0.12.0.1; not on jaxlib 0.10.2, jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<1x1xi32>
// input: dense<0> : tensor<2x1xi64>
// input: dense<0> : tensor<2xi32>
// input: dense<0> : tensor<2xi32>
// why: The fusion emitter cannot translate a scatter with two results to LLVM IR.
module {
  func.func @main(%arg0: tensor<1x1xi32>, %arg1: tensor<2x1xi64>, %arg2: tensor<2xi32>, %arg3: tensor<2xi32>) -> tensor<1x1xi32> {
    %0:2 = "stablehlo.scatter"(%arg0, %arg0, %arg1, %arg2, %arg3) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0, 1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
    ^bb0(%arg4: tensor<i32>, %arg5: tensor<i32>, %arg6: tensor<i32>, %arg7: tensor<i32>):
      %1 = stablehlo.minimum %arg5, %arg7 : tensor<i32>
      stablehlo.return %arg7, %1 : tensor<i32>, tensor<i32>
    }) : (tensor<1x1xi32>, tensor<1x1xi32>, tensor<2x1xi64>, tensor<2xi32>, tensor<2xi32>) -> (tensor<1x1xi32>, tensor<1x1xi32>)
    return %0#1 : tensor<1x1xi32>
  }
}
