// target: xla
// options: partitioner=gspmd
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; not on jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<4x1x1x1xi32>
// input: dense<0> : tensor<4x1x2x4xi32>
// input: dense<0> : tensor<4x2xi32>
// input: dense<false> : tensor<i1>
// why: The partitioner aborts on a convolution with batch groups whose result is reshaped and split.
// report: none found
module attributes {mhlo.num_partitions = 4 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=4]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<4x1x1x1xi32>, %arg1: tensor<4x1x2x4xi32>, %arg2: tensor<4x2xi32>, %arg3: tensor<i1>) -> tensor<4x2xi32> {
    %0 = "stablehlo.if"(%arg3) ({
      stablehlo.return %arg2 : tensor<4x2xi32>
    }, {
      %1 = stablehlo.convolution(%arg1, %arg0) dim_numbers = [b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1], window = {} {batch_group_count = 2 : i64, feature_group_count = 1 : i64} : (tensor<4x1x2x4xi32>, tensor<4x1x1x1xi32>) -> tensor<2x4x2x4xi32>
      %2 = stablehlo.reshape %1 : (tensor<2x4x2x4xi32>) -> tensor<64xi32>
      %3 = stablehlo.slice %2 [0:8] : (tensor<64xi32>) -> tensor<8xi32>
      %4 = "sdy.sharding_constraint"(%3) <{sharding = #sdy.sharding<@mesh, [{"x"}]>}> : (tensor<8xi32>) -> tensor<8xi32>
      %5 = stablehlo.reshape %4 : (tensor<8xi32>) -> tensor<4x2xi32>
      stablehlo.return %5 : tensor<4x2xi32>
    }) : (tensor<i1>) -> tensor<4x2xi32>
    return %0 : tensor<4x2xi32>
  }
}
