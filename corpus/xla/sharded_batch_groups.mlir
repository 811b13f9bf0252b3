// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; not on jaxlib 0.12.2
// verdict: miscompile
// input: dense<1> : tensor<5x1x1xi32>
// expect: dense<1> : tensor<1x5x1xi32>
// observed: dense<2> : tensor<1x5x1xi32>
// why: With batch groups, a convolution whose input features are split unevenly sums too many terms.
// report: none found
module attributes {mhlo.num_partitions = 4 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2, "y"=2]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<5x1x1xi32>) -> tensor<1x5x1xi32> {
    %0 = "sdy.sharding_constraint"(%arg0) <{sharding = #sdy.sharding<@mesh, [{}, {"x"}, {}]>}> : (tensor<5x1x1xi32>) -> tensor<5x1x1xi32>
    %1 = stablehlo.constant dense<1> : tensor<5x1x1xi32>
    %2 = stablehlo.convolution(%0, %1) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {} {batch_group_count = 5 : i64, feature_group_count = 1 : i64} : (tensor<5x1x1xi32>, tensor<5x1x1xi32>) -> tensor<1x5x1xi32>
    return %2 : tensor<1x5x1xi32>
  }
}
