// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<2x1xi32>
// input: dense<0> : tensor<i32>
// why: With base dilation and a result that is split unevenly, the partitioner slices more than it computed.
// report: none found
module attributes {mhlo.num_partitions = 3 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=3]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<2x1xi32>, %arg1: tensor<i32>) -> tensor<4x1xi32> {
    %0 = "stablehlo.reduce_window"(%arg0, %arg1) <{base_dilations = array<i64: 3, 1>, window_dimensions = array<i64: 1, 1>}> ({
    ^bb0(%arg2: tensor<i32>, %arg3: tensor<i32>):
      stablehlo.return %arg3 : tensor<i32>
    }) : (tensor<2x1xi32>, tensor<i32>) -> tensor<4x1xi32>
    %1 = "sdy.sharding_constraint"(%0) <{sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}> : (tensor<4x1xi32>) -> tensor<4x1xi32>
    return %1 : tensor<4x1xi32>
  }
}
