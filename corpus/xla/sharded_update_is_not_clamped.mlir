// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<-1> : tensor<i32>
// input: dense<0> : tensor<1xi32>
// input: dense<1> : tensor<2xi32>
// expect: dense<[0, 1]> : tensor<2xi32>
// observed: dense<1> : tensor<2xi32>
// why: An update whose start needs clamping belongs to no tile, and is lost.
// report: https://github.com/openxla/xla/issues/49118
module attributes {mhlo.num_partitions = 2 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<1xi32>, %arg2: tensor<2xi32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}) -> tensor<2xi32> {
    %0 = stablehlo.dynamic_update_slice %arg2, %arg1, %arg0 : (tensor<2xi32>, tensor<1xi32>, tensor<i32>) -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}
