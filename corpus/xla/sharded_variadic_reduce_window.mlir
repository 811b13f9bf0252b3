// target: xla
// options: partitioner=gspmd
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; not on jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<1x1x1xi32>
// input: dense<0> : tensor<i32>
// input: dense<0> : tensor<i32>
// why: The partitioner aborts on a reduce_window of two operands.
// report: none found
module attributes {mhlo.num_partitions = 2 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["y"=2]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<1x1x1xi32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<1x1x1xi32> {
    %0:2 = "stablehlo.reduce_window"(%arg0, %arg0, %arg1, %arg2) <{window_dimensions = array<i64: 1, 1, 1>}> ({
    ^bb0(%arg3: tensor<i32>, %arg4: tensor<i32>, %arg5: tensor<i32>, %arg6: tensor<i32>):
      %2 = stablehlo.add %arg3, %arg5 : tensor<i32>
      %3 = stablehlo.add %arg4, %arg6 : tensor<i32>
      stablehlo.return %2, %3 : tensor<i32>, tensor<i32>
    }) : (tensor<1x1x1xi32>, tensor<1x1x1xi32>, tensor<i32>, tensor<i32>) -> (tensor<1x1x1xi32>, tensor<1x1x1xi32>)
    %1 = "sdy.sharding_constraint"(%0#1) <{sharding = #sdy.sharding<@mesh, [{}, {"y"}, {}]>}> : (tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
    return %1 : tensor<1x1x1xi32>
  }
}
