// target: xla:devices=4
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<4xi32>
// input: dense<0> : tensor<5xi32>
// why: An update at a constant start below zero is taken to lie in one tile, which it does not fit.
module attributes {mhlo.num_partitions = 2 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<4xi32>, %arg1: tensor<5xi32>) -> tensor<5xi32> {
    %0 = stablehlo.constant dense<-1> : tensor<i32>
    %1 = stablehlo.dynamic_update_slice %arg1, %arg0, %0 : (tensor<5xi32>, tensor<4xi32>, tensor<i32>) -> tensor<5xi32>
    %2 = "sdy.sharding_constraint"(%1) <{sharding = #sdy.sharding<@mesh, [{"x"}]>}> : (tensor<5xi32>) -> tensor<5xi32>
    return %2 : tensor<5xi32>
  }
}
