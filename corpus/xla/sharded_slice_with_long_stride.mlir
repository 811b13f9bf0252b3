// target: xla:devices=4
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<2x4xi32>
// why: A slice whose stride passes the end of a split dimension is given the wrong shape.
module attributes {mhlo.num_partitions = 4 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2, "y"=2]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<2x4xi32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) -> tensor<1x1xi32> {
    %0 = stablehlo.slice %arg0 [0:2:4, 3:4] : (tensor<2x4xi32>) -> tensor<1x1xi32>
    return %0 : tensor<1x1xi32>
  }
}
