// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; not on jaxlib 0.12.2
// verdict: miscompile
// input: dense<1> : tensor<2x1x1x1xi32>
// input: dense<1> : tensor<2x1x1x2xi32>
// expect: dense<1> : tensor<2x1x2x1xi32>
// observed: dense<[[[[1], [1]]], [[[0], [0]]]]> : tensor<2x1x2x1xi32>
// why: A grouped convolution whose kernel is split along its output features loses the later groups.
// report: none found
module attributes {mhlo.num_partitions = 2 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<2x1x1x1xi32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}, {}, {}]>}, %arg1: tensor<2x1x1x2xi32>) -> tensor<2x1x2x1xi32> {
    %0 = stablehlo.convolution(%arg1, %arg0) dim_numbers = [0, b, 1, f]x[o, 1, 0, i]->[f, b, 0, 1], window = {} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<2x1x1x2xi32>, tensor<2x1x1x1xi32>) -> tensor<2x1x2x1xi32>
    return %0 : tensor<2x1x2x1xi32>
  }
}
